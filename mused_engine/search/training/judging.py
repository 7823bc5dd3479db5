"""Trains the network that gives a second opinion on an alignment."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn import functional

from mused_engine.networks.training import FrameNetwork, Report, fit
from mused_engine.search.evidence import OWN_PIECES
from mused_engine.search.rescoring import ODDS_PER_COST, aligned
from mused_engine.search.spans import observe
from mused_engine.search.training.contests import RIVALS, Contest

STEPS, BATCH, BATCH_RIVALS = 900, 12, 16
WIDTH, DILATIONS, DROPOUT = 24, (1, 2, 1), 0.1  # The dilations add up to `evidence.MARGIN`.
RATE, DECAY = 4e-3, 0.2
# Ranking leaves each hum's scores free to shift together. This much of a second loss pins them around even odds.
CALIBRATION = 0.3
# The loss of a hopeless hum grows ever more slowly beyond this, so that it does not steer the training.
HOPELESS_LOSS = 5


class Case(NamedTuple):
    """A contest as the network sees it: its own song first, then the rivals from the hardest down."""

    evidence: torch.Tensor
    costs: torch.Tensor


def case_of(contest: Contest) -> Case:
    paths, table = aligned(contest.hum, observe(contest.hum), contest.passages, contest.bounds)
    return Case(torch.from_numpy(table).bfloat16().contiguous(), torch.from_numpy(paths.costs))


def trained_judge(cases: Sequence[Case], rng: np.random.Generator, *, report: Report) -> bytes:
    network = FrameNetwork(cases[0].evidence.shape[-1], 1, width=WIDTH, dilations=DILATIONS, dropout=DROPOUT)
    torch.nn.init.zeros_(network.head.weight)  # So that it starts from the alignment's own order.
    odds = 1 / (np.arange(RIVALS) + BATCH_RIVALS / 2)

    def next_loss() -> torch.Tensor:
        rivals = 1 + rng.choice(RIVALS, BATCH_RIVALS, replace=False, p=odds / odds.sum())
        chosen = torch.from_numpy(np.append(0, rivals))
        batch = [cases[place] for place in rng.integers(len(cases), size=BATCH)]
        sizes = [case.evidence.shape[1] for case in batch]
        with torch.autocast("cpu"):
            outputs = network(torch.cat([case.evidence[chosen] for case in batch], dim=1))
        opinions = torch.stack([each[:, OWN_PIECES, 0].sum(dim=1) for each in outputs.float().split(sizes, dim=1)])
        log_odds = ODDS_PER_COST * (opinions - torch.stack([case.costs[chosen] for case in batch]))
        wrong = torch.stack([-log_odds[:, 0], log_odds[:, 1:].logsumexp(dim=1)])
        return _softened(-log_odds.log_softmax(dim=1)[:, 0]) + CALIBRATION * _softened(functional.softplus(wrong))

    fit(network, next_loss, steps=STEPS, rate=RATE, decay=DECAY, report=report)
    return network.saved()


def _softened(losses: torch.Tensor) -> torch.Tensor:
    return (HOPELESS_LOSS * torch.log1p(losses / HOPELESS_LOSS)).mean()
