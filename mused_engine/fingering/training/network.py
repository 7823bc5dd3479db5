"""The BI-LSTM with learned transfer matrices, and how it is fitted.

The paper carries each step's scores into the next through the matrix for a rising or a falling move, pruned where the
move cannot be played. Here that recurrence runs on probabilities, so that a pruned move really is impossible and a
piece whose notes are only partly marked can be learned from: training raises the probability of all the playable paths
that pass through the marks.
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor, nn

from mused_engine.fingering.chain import FEATURE_VALUES, UNLINKED, Chain
from mused_engine.fingering.trained import Tensors

_WINDOW = 32
"""The steps in one training example."""
_BATCH = 32
_PRUNED_WEIGHT = -6.0
"""Editors do sometimes mark a pruned move, and that must not swamp a batch."""
_DROPOUT, _INPUT_DROPOUT, _WEIGHT_DECAY = 0.3, 0.25, 0.1


class Batch(NamedTuple):
    """The fields of chains, with a first axis for the windows."""

    features: Tensor
    links: Tensor
    forbidden: Tensor
    given: Tensor


class Network(nn.Module):
    def __init__(self, *, inputs: int, labels: int, width: int) -> None:
        super().__init__()
        self.inputs = inputs
        self.embedding = nn.Embedding(inputs * FEATURE_VALUES, width)
        nn.init.normal_(self.embedding.weight, std=0.3 / inputs**0.5)
        self.lstm = nn.LSTM(width, width, batch_first=True, bidirectional=True)
        self.output = nn.Linear(3 * width, labels)
        self.transfers = nn.Parameter(torch.zeros(4, labels, labels))  # one for each kind of link

    @classmethod
    def of(cls, tensors: Tensors) -> "Network":
        rows, width = tensors["embedding.weight"].shape
        network = cls(inputs=rows // FEATURE_VALUES, labels=len(tensors["output.bias"]), width=width)
        network.load_state_dict({name: torch.tensor(tensor) for name, tensor in tensors.items()})
        return network.eval()

    def tensors(self) -> Tensors:
        return {name: tensor.numpy().copy() for name, tensor in self.state_dict().items()}

    def forward(self, features: Tensor, links: Tensor) -> Tensor:
        """The log weight of every pair of labels, for each window and step."""
        rows = (features[..., : self.inputs] + FEATURE_VALUES * torch.arange(self.inputs)).flatten(0, 1)
        present = nn.functional.dropout(torch.ones(rows.shape), _INPUT_DROPOUT, self.training)
        summed = nn.functional.embedding_bag(rows, self.embedding.weight, mode="sum", per_sample_weights=present)
        embedded = summed.view(*links.shape, -1)
        states = torch.cat([self.lstm(embedded)[0], embedded], -1)
        scores: Tensor = self.output(nn.functional.dropout(states, _DROPOUT, self.training))
        return scores[..., None, :] + self.transfers[links] * (links != UNLINKED)[..., None, None]

    def loss(self, batch: Batch) -> Tensor:
        """The negative log probability of the marks, for each mark."""
        weights = self(batch.features, batch.links) + _PRUNED_WEIGHT * batch.forbidden
        odds = (weights - weights.amax((2, 3), keepdim=True).detach()).clamp(min=-20).exp()
        every_path, marked_paths = _log_total(torch.stack([odds, odds * batch.given[..., None, :]]))
        return torch.sum(every_path - marked_paths) / (~batch.given.all(-1)).sum().clamp(min=1)


def _log_total(odds: Tensor) -> Tensor:
    """The log of the summed odds of all paths. Multiplying the matrices pairwise takes five rounds, not 32 steps."""
    total = torch.zeros(odds.shape[:2])
    while odds.shape[2] > 1:
        odds = odds[:, :, ::2] @ odds[:, :, 1::2]
        scale = odds.sum((3, 4), keepdim=True)
        odds, total = odds / scale, total + scale.log().sum((2, 3, 4))
    return total


class Windows:
    """Draws stretches of chains at random, each holding a mark."""

    def __init__(self, chains: Sequence[Chain]) -> None:
        # Short chains run on into the next, whose first step is unlinked.
        self._fields = Batch(*(torch.tensor(np.concatenate([getattr(c, f) for c in chains])) for f in Batch._fields))
        self._marked = np.flatnonzero(np.concatenate([chain.marked for chain in chains]))

    def draw(self, count: int, rng: np.random.Generator) -> Batch:
        starts = rng.choice(self._marked, count) - rng.integers(_WINDOW, size=count)
        steps = torch.tensor((starts[:, None] + np.arange(_WINDOW)) % len(self._fields.links))
        return Batch(*(field[steps] for field in self._fields))


def fit(
    network: Network,
    sources: Sequence[tuple[Windows, float]],
    *,
    steps: int,
    rate: float,
    rng: np.random.Generator,
    progress: Callable[[float], None] = lambda _: None,
) -> None:
    """Each source fills its share of every batch. `progress` is told the share of the steps that are done."""
    learned = [parameter for parameter in network.parameters() if parameter.requires_grad]
    optimiser = torch.optim.AdamW(learned, rate, weight_decay=_WEIGHT_DECAY, fused=True)
    network.train()
    for step in range(steps):
        optimiser.param_groups[0]["lr"] = rate * min(10 * (step + 1) / steps, 1 - step / steps)
        drawn = [windows.draw(round(share * _BATCH), rng) for windows, share in sources]
        optimiser.zero_grad()
        network.loss(Batch(*map(torch.cat, zip(*drawn, strict=True)))).backward()  # type: ignore[no-untyped-call]
        nn.utils.clip_grad_norm_(learned, 1.0)
        optimiser.step()
        if step % 20 == 0:
            progress(step / steps)
    network.eval()


@contextmanager
def seeded(seed: int) -> Iterator[np.random.Generator]:
    """Repeatable training, on one thread: matrices this small only lose by more."""
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        with torch.random.fork_rng(devices=[]):
            torch.manual_seed(seed)
            yield np.random.default_rng(seed)
    finally:
        torch.set_num_threads(threads)
