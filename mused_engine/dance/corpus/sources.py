"""The public data that the corpus draws on. All of it is marked for training."""

import csv
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from mused_engine.audio.decode import decode
from mused_engine.audio.spectra import Singles
from mused_engine.dance.corpus.rendering import Floats

LONGEST_S = 600
FOLK_TICKS = 48
"""In a beat of the folk melodies."""
SINGERS = 120

Item = TypeVar("Item")


@dataclass(frozen=True, eq=False)
class Sources:
    folder: Path  # holds dance/ and singing/

    def index(self, name: str) -> list[dict[str, str]]:
        """The rows of a set's table, with `file` as a whole path."""
        with (self.folder / name / "index.csv").open(encoding="utf-8", newline="") as file:
            return [row | {"file": str(self.folder / name / row["file"])} for row in csv.DictReader(file)]

    @cached_property
    def songs(self) -> list[Path]:
        """Piano arrangements whose JSON file gives their beats."""
        return [Path(row["file"]) for row in self.index("dance/harmony_structure") if row["has_beats_phrases"] == "1"]

    @cached_property
    def grooves(self) -> list[dict[str, str]]:
        return [row for row in self.index("dance/groove") if row["meter"] == "4/4" and float(row["seconds"]) > 12]

    @cached_property
    def folk_tunes(self) -> list[Floats]:
        """Onset and length in beats, and pitch, of the tunes that are plainly in two: their long notes start bars."""
        lines = (self.folder / "dance/pentatonic/melodies.jsonl").read_bytes().splitlines()
        tunes = (np.array(json.loads(line)["notes"]) / (FOLK_TICKS, FOLK_TICKS, 1) for line in lines)
        return [tune for tune in tunes if len(long := tune[tune[:, 1] >= 1.5, 0]) >= 5 and np.mean(long % 2 == 0) > 0.9]

    @cached_property
    def speech(self) -> list[Singles]:
        return [heard(row) for row in self.index("dance/audio_class") if row["label"] == "speech"]

    @cached_property
    def effects(self) -> list[Singles]:
        """Without the clocks, which keep time."""
        rows = self.index("dance/audio_class")
        return [heard(row) for row in rows if row["label"] == "effect" and row["sublabel"] != "clock tick"]

    @cached_property
    def singing(self) -> list[Singles]:
        rows = [row for row in self.index("singing") if row["split"] == "train" and row["corpus"] != "mast"]
        return [heard(row) for row in rows[:: len(rows) // SINGERS]]


def in_held_out_group(row: dict[str, str], *, one_in: int = 5) -> bool:
    """By the group's name alone, so that every model that shares a set is kept from the same groups."""
    return zlib.crc32(row["group"].encode()) % one_in == 0


def heard(row: dict[str, str]) -> Singles:
    return decode(Path(row["file"]), max_seconds=LONGEST_S).samples


def one_of(items: Sequence[Item], rng: np.random.Generator) -> Item:
    return items[int(rng.integers(len(items)))]
