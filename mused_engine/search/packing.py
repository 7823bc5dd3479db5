"""A library's notes in nine bytes each, a column for each property, so that the sieve reads only its three."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Ints, Singles
from mused_engine.score.melody import NOTE, Melody
from mused_engine.search.column_files import Columns

# `length` is the time until the next note, in the melody's median notes, which makes it the same at any tempo.
INDEXED_NOTE = np.dtype([*NOTE.descr, ("length", "<f4")])
NOTE_COLUMNS = {"pitch": "u1", "log_length": "u1", "opens": "u1", "onset_s": "<f4", "duration_s": "<f2"}
# Pitch is kept to a quarter tone and length to 4%, both far finer than anyone hums.
PITCH_STEPS = 2
LENGTH_STEPS, MEDIAN_LENGTH = 24, 128
# Nobody hums a shorter note, and a grace note's length of 0 has no logarithm.
SHORTEST_S = 0.02


@dataclass(frozen=True, eq=False)
class PackedNotes:
    """Indexed by rows, it unpacks them into an array of INDEXED_NOTE."""

    columns: Columns

    def __len__(self) -> int:
        return len(self.columns["pitch"])

    def __getitem__(self, rows: Ints | slice) -> NDArray[np.void]:
        pitch = self.columns["pitch"][rows]
        notes = np.empty(len(pitch), INDEXED_NOTE)
        notes["onset_s"], notes["duration_s"] = self.columns["onset_s"][rows], self.columns["duration_s"][rows]
        notes["pitch"] = pitch / np.float32(PITCH_STEPS)
        notes["length"] = np.exp((self.columns["log_length"][rows] - np.float32(MEDIAN_LENGTH)) / LENGTH_STEPS)
        return notes


def packed(melodies: Sequence[Melody]) -> Columns:
    """The notes of these melodies, end to end."""
    notes = np.frombuffer(b"".join(melody.notes.tobytes() for melody in melodies), NOTE)
    sizes = np.array([len(melody.notes) for melody in melodies if len(melody.notes)], np.int64)
    ends = np.cumsum(sizes)
    lengths_s = np.roll(notes["onset_s"], -1) - notes["onset_s"]
    lengths_s[ends - 1] = notes["duration_s"][ends - 1]
    lengths_s = np.maximum(lengths_s, SHORTEST_S)
    opens = np.zeros(len(notes))
    opens[ends - sizes] = 1
    values = {
        "pitch": _byte(PITCH_STEPS * notes["pitch"]),
        "log_length": log_length_byte(lengths_s / np.repeat(_medians(lengths_s, sizes), sizes)),
        "opens": opens,
        "onset_s": notes["onset_s"],
        "duration_s": np.minimum(notes["duration_s"], np.finfo(np.float16).max),
    }
    return {name: values[name].astype(kind) for name, kind in NOTE_COLUMNS.items()}


def log_length_byte(length: NDArray[np.floating] | float) -> NDArray[np.uint8]:
    return _byte(MEDIAN_LENGTH + LENGTH_STEPS * np.log(length))


def _byte(values: NDArray[np.floating]) -> NDArray[np.uint8]:
    return np.asarray(np.rint(values).clip(0, 255), np.uint8)


def _medians(values: Singles, sizes: Ints) -> Singles:
    """The median of each run of positive values, by one sort: their bits order as they do."""
    tagged = np.repeat(np.arange(len(sizes)) << 32, sizes) | values.view(np.int32)
    ordered, starts = np.sort(tagged).astype(np.int32).view(np.float32), np.cumsum(sizes) - sizes
    return (ordered[starts + (sizes - 1) // 2] + ordered[starts + sizes // 2]) / 2
