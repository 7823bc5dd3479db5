"""Libraries of up to 100,000 songs: real melodies first, then their inversions and retrogrades.

python -m benchmarks.big_library [SIZE]
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice
from random import Random

import msgspec
import numpy as np
from platformdirs import user_cache_path

from benchmarks.reference import SOURCES
from mused_engine.score import folk
from mused_engine.score.melody import Melody
from mused_engine.score.tune import melody_of

FULL_SIZE = 72_000
TARGET_LISTS = ("mirqbsh", "ioacas")
# POP909 is left out, since it probably holds the IOACAS targets under other names.
OTHER_LISTS = ("anthology", "lieder", "nottingham")
CACHE = user_cache_path("mused-benchmarks")


@dataclass(frozen=True)
class BigLibrary:
    melodies: dict[str, Melody]  # by id; of two with the same notes, only the first
    real: int  # how many of them, from the first, are real songs

    def __str__(self) -> str:
        notes = sum(len(melody.notes) for melody in self.melodies.values())
        return f"{len(self.melodies):,} songs ({self.real:,} real), {notes:,} notes"


def library_of(size: int = FULL_SIZE) -> BigLibrary:
    """A smaller library is the start of a larger one. The hums' songs come first, and are never used as padding."""
    others = [*SOURCES.melodies(*OTHER_LISTS).items(), *_folk_tunes().items()]
    Random(0).shuffle(others)
    targets, others = SOURCES.melodies(*TARGET_LISTS), [*SOURCES.melodies("essen2000").items(), *others]
    different: dict[int, tuple[str, Melody]] = {}
    for name, melody in chain(targets.items(), others):
        different.setdefault(melody.key, (name, melody))
    real = min(len(different), size)
    for name, melody in _padding(others):
        if len(different) >= size:
            break
        different.setdefault(melody.key, (name, melody))
    return BigLibrary(dict(islice(different.values(), size)), real)


def _folk_tunes() -> dict[str, Melody]:
    """Reading them takes half a minute, so they are kept in the user's cache folder."""
    path = CACHE / "folk-tunes.msgpack"
    if not path.exists():
        readings = chain.from_iterable(folk.read_collection(each.name) for each in folk.COLLECTIONS)
        tunes = {name: Melody(melody_of(reading.score).notes).to_bytes() for name, reading in readings}
        CACHE.mkdir(parents=True, exist_ok=True)
        path.write_bytes(msgspec.msgpack.encode(tunes))
    melodies = {name: Melody.from_bytes(data) for name, data in msgspec.msgpack.decode(path.read_bytes()).items()}
    return {name: melody for name, melody in melodies.items() if len(melody.notes)}


def _padding(songs: list[tuple[str, Melody]]) -> Iterator[tuple[str, Melody]]:
    yield from ((f"{name}-inverted", _inverted(melody)) for name, melody in songs)
    yield from ((f"{name}-retrograde", _retrograde(melody)) for name, melody in songs)
    yield from ((f"{name}-retrograde-inverted", _retrograde(_inverted(melody))) for name, melody in songs)


def _inverted(melody: Melody) -> Melody:
    notes = melody.notes.copy()
    notes["pitch"] = notes["pitch"].min() + notes["pitch"].max() - notes["pitch"]
    return Melody(notes)


def _retrograde(melody: Melody) -> Melody:
    notes = melody.notes[::-1].copy()
    ends_s = notes["onset_s"] + notes["duration_s"]
    notes["onset_s"] = np.round(ends_s[0] - ends_s, 3)
    return Melody(notes)


if __name__ == "__main__":
    print(library_of(*map(int, sys.argv[1:])))
