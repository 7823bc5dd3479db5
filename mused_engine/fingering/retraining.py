"""Tuning a model to a school's own corrections, and telling whether that made it better."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from msgspec import Struct

from mused_engine.arrays import Bools
from mused_engine.errors import InputError
from mused_engine.fingering import piano, strokes
from mused_engine.fingering.attacks import players_of
from mused_engine.fingering.chain import Chain, decode
from mused_engine.fingering.finger import hands_of
from mused_engine.fingering.result import MIN_CORRECTIONS, Instrument, Lock, with_locks
from mused_engine.fingering.trained import Trained, read_weights, shipped_weights, version_of
from mused_engine.fingering.training.fitting import matches, sampled_chains
from mused_engine.fingering.training.network import Network, Windows, fit, seeded
from mused_engine.guzheng.instrument import tuning_of
from mused_engine.score.model import Score

_HELD_OUT_EVERY = 3
_STEPS, _RATE = 250, 0.005
_SHARES = (3 / 8, 3 / 8, 1 / 4)
"""Of each batch: corrections, pieces as the teachers left them, and the old model's fingering of invented tunes.

Teachers mark only what was wrong. Without the other two the model would forget what it had right.
"""


@dataclass(frozen=True)
class Example:
    score: Score
    confirmed: Mapping[str, Lock]  # by "part.line.note". Marks that are only written in the score teach nothing.
    key: str | None = None


class Retraining(Struct, frozen=True):
    """Accuracy is the share of the held-out corrections that a model proposes by itself."""

    weights: bytes
    version: str
    corrections: int
    held_out: int
    accuracy_before: float
    accuracy_after: float
    better: bool


def retrain(
    examples: Sequence[Example],
    *,
    current: bytes | None = None,
    instrument: Instrument = "guzheng",
    progress: Callable[[float], None] = lambda _: None,
) -> Retraining:
    """Tune the `current` weights, or else the shipped ones. `progress` is told the share that is done."""
    before = read_weights(shipped_weights(instrument) if current is None else current, instrument)
    chains = [chain for example in examples for chain in _chains(example, instrument) if chain.marked.any()]
    count = sum(int(chain.marked.sum()) for chain in chains)
    if count < MIN_CORRECTIONS:
        message = f"Retraining needs {MIN_CORRECTIONS} corrected single notes, and there are {count} so far."
        raise InputError("too_few_corrections", message, needed=MIN_CORRECTIONS, count=count)

    # Counting within each chain keeps a correction on its side of the split as other pieces come and go.
    held = [chain.marked & ((np.cumsum(chain.marked) + len(chain)) % _HELD_OUT_EVERY == 0) for chain in chains]
    learned = [replace(chain, given=chain.given | out[:, None]) for chain, out in zip(chains, held, strict=True)]
    held_out = [replace(chain, given=chain.given | ~out[:, None]) for chain, out in zip(chains, held, strict=True)]
    with seeded(0) as rng:
        network = Network.of(before.network)
        accepted = Windows([_accepted(chain, out, before) for chain, out in zip(learned, held, strict=True)])
        tunes = sampled_chains(before.hmm, (strokes if instrument == "guzheng" else piano).sampled_chain, rng)
        unmarked = [replace(tune, given=np.ones_like(tune.given)) for tune in tunes]
        rehearsed = Windows([_accepted(tune, tune.marked, before) for tune in unmarked])
        sources = list(zip((Windows(learned), accepted, rehearsed), _SHARES, strict=True))
        fit(network, sources, steps=_STEPS, rate=_RATE, rng=rng, progress=progress)
    after = Trained(network.tensors(), before.hmm)

    (old, total), (new, _) = matches(held_out, before.bilstm), matches(held_out, after.bilstm)
    weights = after.to_bytes()
    progress(1)
    return Retraining(weights, version_of(weights), count, total, old / max(total, 1), new / max(total, 1), new > old)


def _chains(example: Example, instrument: Instrument) -> list[Chain]:
    every_note = players_of(example.score, instrument)
    cleared = {id_: Lock() for moments in every_note for each in moments for tone in each for id_, _ in tone.places}
    players = players_of(with_locks(example.score, cleared | dict(example.confirmed)), instrument)
    tuning = tuning_of(example.score, example.key) if instrument == "guzheng" else None
    return [hand.chain for hand in hands_of(players, tuning)]


def _accepted(chain: Chain, held: Bools, model: Trained) -> Chain:
    """The chain with the model's labels marked around its own, but silent on the `held` steps."""
    labels, _ = decode(chain, model.bilstm)
    return replace(chain, given=np.eye(chain.given.shape[1], dtype=bool)[labels] | held[:, None])
