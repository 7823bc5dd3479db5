"""How closely each starter tune agrees with an independent copy: `python -m benchmarks.starter`.

Agreement is one minus the share of the tune's notes that must be changed, added or dropped to give a passage of the
copy, in the best key. Rhythm is the share of the matched notes whose length is the copy's, at the best tempo.
"""

from functools import cache
from pathlib import Path

import numpy as np
from music21 import corpus
from numpy.typing import NDArray
from rich.console import Console
from rich.table import Table

from benchmarks import DATA, STARTER
from mused_engine.score.jianpu.reader import read_jianpu
from mused_engine.score.melody import Melody
from mused_engine.score.melody_list import read_melody_list
from mused_engine.score.tune import melody_of

MELODY_LISTS = DATA / "singing" / "melodies"
SAME_LENGTH_RATIO = 1.25
"""Under the 4:3 between a dotted eighth and a quarter, the nearest two common lengths."""

LISTED_COPIES = {
    "arirang": ("anthology", "anthology-6093"),
    "brahms-lullaby": ("lieder", "lieder-0137"),
    "brother-john": ("mirqbsh", "mir-00022"),
    "deck-the-halls": ("nottingham", "nottingham-1032"),
    "ding-dong-merrily": ("nottingham", "nottingham-1026"),
    "farmer-in-the-dell": ("mirqbsh", "mir-00008"),
    "gada-meiren": ("anthology", "anthology-6365"),
    "god-rest-ye": ("nottingham", "nottingham-1028"),
    "good-king-wenceslas": ("nottingham", "nottingham-1027"),
    "happy-birthday": ("mirqbsh", "mir-00020"),
    "happy-sunrise": ("anthology", "anthology-7449"),
    "home-sweet-home": ("mirqbsh", "mir-00034"),
    "jasmine-flower": ("mirqbsh", "mir-00029"),
    "kangding-love-song": ("anthology", "anthology-7818"),
    "lady-meng-jiang": ("anthology", "anthology-2268"),
    "london-bridge": ("mirqbsh", "mir-00030"),
    "oh-susanna": ("nottingham", "nottingham-0891"),
    "old-macdonald": ("mirqbsh", "mir-00017"),
    "osmanthus-blossoms": ("anthology", "anthology-5208"),
    "polly-wolly-doodle": ("mirqbsh", "mir-00047"),
    "skip-to-my-lou": ("mirqbsh", "mir-00007"),
    "the-trout": ("lieder", "lieder-1217"),
    "this-old-man": ("mirqbsh", "mir-00041"),
    "twinkle-twinkle": ("mirqbsh", "mir-00014"),
    "we-three-kings": ("nottingham", "nottingham-1025"),
    "when-the-saints": ("nottingham", "nottingham-0853"),
    "wild-rose": ("lieder", "lieder-1159"),
    "yankee-doodle": ("mirqbsh", "mir-00010"),
}
ESSEN_COPIES = {
    "cuckoo": ("fink0", 422),
    "dear-augustin": ("erk20", 356),
    "fengyang-flower-drum": ("han1", 508),
    "lightly-row": ("dva0", 191),
    "little-cabbage": ("han1", 499),
    "little-cowherd": ("han1", 501),
    "long-long-ago": ("boehme20", 242),
    "o-christmas-tree": ("boehme20", 148),
    "sakura": ("test0", 5),
    "silent-night": ("boehme20", 270),
}

Notes = NDArray[np.float64]  # rows of onset and pitch


def align(tune: NDArray[np.float64], copy: NDArray[np.float64]) -> tuple[int, list[tuple[int, int]]]:
    """The edit distance from a tune's pitches to any passage of the copy's, and the pairs that are equal."""
    steps = np.arange(len(copy) + 1)
    cost = np.zeros((len(tune) + 1, len(copy) + 1), int)
    for row, pitch in enumerate(tune, 1):
        best = np.append(row, np.minimum(cost[row - 1, :-1] + (copy != pitch), cost[row - 1, 1:] + 1))
        cost[row] = np.minimum.accumulate(best - steps) + steps
    pairs = []
    row, column = len(tune), int(cost[-1].argmin())
    while row and column:
        differs = tune[row - 1] != copy[column - 1]
        if cost[row, column] == cost[row - 1, column - 1] + differs:
            row, column = row - 1, column - 1
            if not differs:
                pairs.append((row, column))
        elif cost[row, column] == cost[row - 1, column] + 1:
            row -= 1
        else:
            column -= 1
    return int(cost[-1].min()), pairs


def agreement(tune: Notes, copy: Notes) -> tuple[float, float]:
    """Of pitch and of rhythm."""
    middle = round(np.median(copy[:, 1]) - np.median(tune[:, 1]))
    edits, pairs = min(align(tune[:, 1] + shift, copy[:, 1]) for shift in range(middle - 7, middle + 8))
    ours, theirs = np.diff(tune[:, 0]), np.diff(copy[:, 0])
    ratios = np.log([ours[one] / theirs[other] for one, other in pairs if one < len(ours) and other < len(theirs)])
    same_length = np.abs(ratios - np.median(ratios)) < np.log(SAME_LENGTH_RATIO) if len(ratios) else [False]
    return 1 - edits / len(tune), float(np.mean(same_length))


def starter_notes(path: Path) -> Notes:
    return _notes_of(melody_of(read_jianpu(path.read_text(encoding="utf-8")).score))


def _notes_of(melody: Melody) -> Notes:
    return np.column_stack((melody.notes["onset_s"], melody.notes["pitch"])).astype(np.float64)


@cache
def _melody_list(name: str) -> dict[str, Melody]:
    return {entry.id: entry.melody for entry in read_melody_list((MELODY_LISTS / f"{name}.jsonl.gz").read_bytes())}


def _copy_of(tune_id: str) -> tuple[str, Notes] | None:
    if tune_id in LISTED_COPIES:
        name, copy_id = LISTED_COPIES[tune_id]
        return copy_id, _notes_of(_melody_list(name)[copy_id])
    if tune_id in ESSEN_COPIES:
        name, number = ESSEN_COPIES[tune_id]
        notes = corpus.parse(f"essenFolksong/{name}.abc", number=number).flatten().stripTies().notes
        return f"Essen {name} {number}", np.array([(note.offset, note.pitches[-1].ps) for note in notes], np.float64)
    return None


def main() -> None:
    table = Table("Tune", "Notes", "Copy", "Pitch", "Rhythm")
    figures = []
    paths = sorted(STARTER.glob("*.jps"))
    for path in paths:
        tune = starter_notes(path)
        if found := _copy_of(path.stem):
            figures.append(agreement(tune, found[1]))
            table.add_row(path.stem, str(len(tune)), found[0], *(f"{share:.2f}" for share in figures[-1]))
    pitch, rhythm = np.median(figures, axis=0)
    Console().print(table)
    print(f"{len(figures)} of {len(paths)} tunes have a copy. Medians: pitch {pitch:.2f}, rhythm {rhythm:.2f}.")


if __name__ == "__main__":
    main()
