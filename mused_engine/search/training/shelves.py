"""Libraries of wrong answers.

Over half of each is in the style of the hummed songs, some of it inverted, so that style does not give the answer.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Bools, Ints
from mused_engine.corpus.sources import Sources
from mused_engine.score.melody import Melody
from mused_engine.search.index import MelodyIndex
from mused_engine.search.passages import Passages, passages_at
from mused_engine.search.states import States, states_of

HUMMED = ("mirqbsh", "ioacas")
# The lists, whether they are inverted, and how many notes of them a shelf takes. POP909 may hold hummed songs.
PARTS = (
    (HUMMED, False, 10_000),
    (HUMMED, True, 10_000),
    (("pop909",), True, 7_000),
    (("anthology",), False, 13_000),
    (("lieder",), False, 10_000),
)
SHELVES = 16


@dataclass(frozen=True, eq=False)
class Shelf:
    names: NDArray[np.str_]
    passages: Passages
    bounds: Ints
    states: States

    @classmethod
    def of(cls, songs: Mapping[str, Passages]) -> "Shelf":
        passages, bounds = joined(list(songs.values()))
        return cls(np.array(list(songs)), passages, bounds, states_of(*passages))

    def rows_of(self, name: str) -> Bools:
        return np.repeat(self.names == name, np.diff(self.bounds))


def draw_shelves(sources: Sources, rng: np.random.Generator) -> list[Shelf]:
    parts = [(sources.melodies(*lists), inverted, notes) for lists, inverted, notes in PARTS]
    return [Shelf.of(dict(song for part in parts for song in _drawn(*part, rng))) for _ in range(SHELVES)]


def _drawn(
    melodies: dict[str, Melody], inverted: bool, notes: int, rng: np.random.Generator
) -> Iterator[tuple[str, Passages]]:
    for name in rng.permutation(list(melodies)).tolist():
        song = song_of(melodies[name])
        yield (f"{name} inverted", song._replace(pitch=-song.pitch)) if inverted else (name, song)
        if (notes := notes - len(song.pitch)) <= 0:
            return


def song_of(melody: Melody) -> Passages:
    """As the index would hold it."""
    index = MelodyIndex.of([melody])
    return passages_at(index, np.arange(len(index.notes)))


def joined(songs: Sequence[Passages]) -> tuple[Passages, Ints]:
    """End to end, and the bounds between them."""
    bounds = np.append(0, np.cumsum([len(song.pitch) for song in songs]))
    return Passages(*map(np.concatenate, zip(*songs, strict=True))), bounds
