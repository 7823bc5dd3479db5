"""A folder of public data sets, each with an `index.csv`. The model cards say which model learns from which."""

import csv
import json
import zlib
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio, decode
from mused_engine.score.melody import Melody
from mused_engine.score.melody_list import ListedMelody, read_melody_list

LONGEST_S = 600
FOLK_TICKS = 48
"""In a beat of the folk melodies."""
SINGERS = 120

Row = dict[str, str]


@dataclass(frozen=True, eq=False)
class Sources:
    folder: Path  # holds dance/ and singing/

    def index(self, name: str) -> list[Row]:
        """The rows of a set's table, with any `file` as a whole path."""
        folder = self.folder / name
        with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
            return [row | {"file": str(folder / row["file"])} if "file" in row else row for row in csv.DictReader(file)]

    def hums(self, split: str) -> list[Row]:
        return [row for row in self.index("singing") if (row["task"], row["split"]) == ("search", split)]

    def labels(self, row: Row, column: str = "labels") -> Floats:
        """The table of numbers that a row of `singing` names."""
        return np.loadtxt(self.folder / "singing" / row[column])

    def melody_path(self, name: str) -> Path:
        return self.folder / "singing" / "melodies" / f"{name}.jsonl.gz"

    def melody_list(self, name: str) -> list[ListedMelody]:
        return read_melody_list(self.melody_path(name).read_bytes())

    def melodies(self, *names: str) -> dict[str, Melody]:
        """Those of several lists, by id."""
        return {entry.id: entry.melody for name in names for entry in self.melody_list(name)}

    def folk_notes(self) -> dict[str, list[list[int]]]:
        """For each id in dance/pentatonic, every note's onset and length in FOLK_TICKS, and its pitch."""
        lines = (self.folder / "dance/pentatonic/melodies.jsonl").read_bytes().splitlines()
        return {tune["id"]: tune["notes"] for tune in map(json.loads, lines)}

    @cached_property
    def songs(self) -> list[Path]:
        """Piano arrangements whose JSON file gives their beats."""
        return [Path(row["file"]) for row in self.index("dance/harmony_structure") if row["has_beats_phrases"] == "1"]

    @cached_property
    def grooves(self) -> list[Row]:
        return [row for row in self.index("dance/groove") if row["meter"] == "4/4" and float(row["seconds"]) > 12]

    @cached_property
    def folk_tunes(self) -> list[Floats]:
        """Onset and length in beats, and pitch, of the tunes that are plainly in two: their long notes start bars."""
        tunes = (np.array(notes) / (FOLK_TICKS, FOLK_TICKS, 1) for notes in self.folk_notes().values())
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


def in_held_out_group(row: Row, *, one_in: int = 5) -> bool:
    """By the group's name alone, so that every model that shares a set is kept from the same groups."""
    return zlib.crc32(row["group"].encode()) % one_in == 0


def audio_of(row: Row) -> Audio:
    return decode(Path(row["file"]), max_seconds=LONGEST_S)


def heard(row: Row) -> Singles:
    return audio_of(row).samples
