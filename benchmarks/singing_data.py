"""SSVD and MAST as takes with passages, for `benchmarks.singing`."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import groupby

import numpy as np
from scipy.ndimage import median_filter

from benchmarks import DATA
from benchmarks.reference import SOURCES
from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S, PitchTrack
from mused_engine.corpus.sources import Row, audio_of
from mused_engine.score.passage import Passage

MAST_FRAME_S = 0.01161
SHORTEST_PIANO_FRAMES = 7
WELL_PAIRED_SHARE = 0.8
MISLABELLED = "ssvd/101666.opus"


@dataclass(frozen=True, eq=False)
class SightSinging:
    row: Row
    target: str
    passage: Passage
    onsets_s: Floats  # as labelled
    key: float  # semitones above the score
    errors: Floats  # labelled semitones from the score, after removing the key

    @property
    def is_well_paired(self) -> bool:
        """In a few takes the labels slip, and pair each sung note with its neighbour in the score."""
        return bool(np.mean(np.abs(self.errors) < 1) > WELL_PAIRED_SHARE)

    @property
    def audio(self) -> Audio:
        return audio_of(self.row)


@dataclass(frozen=True, eq=False)
class Exam:
    track: PitchTrack
    passage: Passage
    passed: bool
    grade: int | None


def passage_from(pitches: Floats, durations_s: Floats) -> Passage:
    """A beat is a second, and a bar has four."""
    onsets = durations_s.cumsum() - durations_s
    ids = tuple(f"0.0.{number}" for number in range(len(pitches)))
    return Passage(ids, onsets.astype(np.int64) // 4 + 1, onsets, durations_s, onsets, durations_s, pitches)


@cache
def ssvd(split: str) -> list[SightSinging]:
    """Only `test` takes have scores, so their exercises are dealt into two halves, the most sung first."""
    rows = [row for row in SOURCES.index("singing") if row["score"] and not row["file"].endswith(MISLABELLED)]
    targets = [target for target, _ in Counter(row["target"] for row in rows).most_common()]
    return [_sight_singing(row) for row in rows if targets.index(row["target"]) % 2 == (split == "test")]


def _sight_singing(row: Row) -> SightSinging:
    """The scores have no durations, so the sung ones are rounded to a quarter of the usual note."""
    table = SOURCES.labels(row, "score")
    onsets_s, sung, _, written = table[(table >= 0).all(1)].T
    gaps_s = np.diff(onsets_s)
    step_s = np.median(gaps_s) / 4
    durations = np.append(np.maximum(np.rint(gaps_s / step_s), 1), 8) / 8
    key = float(np.median(sung - written))
    return SightSinging(row, row["target"], passage_from(written, durations), onsets_s, key, sung - written - key)


def mast(split: str) -> list[Exam]:
    rows = [row for row in SOURCES.index("singing") if row["corpus"] == "mast" and row["split"] == split]
    with np.load(DATA / "singing" / "mast" / "f0.npz") as tracks:
        pitches = [tracks[row["file"].partition("#")[2]] / 100 for row in rows]
    models = defaultdict(list)
    for row, pitch in zip(rows, pitches, strict=True):
        if row["task"] == "reference":
            models[row["target"]].append(pitch)
    passages = {target: _played_by_piano(each) for target, each in models.items()}
    return [
        Exam(_track(pitch), passages[row["target"]], row["jury"] == "pass", int(row["grade"]) if row["grade"] else None)
        for row, pitch in zip(rows, pitches, strict=True)
        if row["task"] == "grade"
    ]


def _played_by_piano(models: list[Floats]) -> Passage:
    """The notes that most of a melody's piano models agree on, with their median lengths.

    In most tracks of some melodies the top note is lost in the ringing of the one before. Where two models or more
    show it, their reading is taken.
    """
    readings = defaultdict(list)
    for pitch in models:
        runs = [(key, len(list(frames))) for key, frames in groupby(np.rint(median_filter(pitch, 7)))]
        starts = np.cumsum([0, *(length for _, length in runs)])
        held = [(key, starts[at]) for at, (key, length) in enumerate(runs) if key and length >= SHORTEST_PIANO_FRAMES]
        notes = [next(same) for _, same in groupby(held, lambda note: note[0])]
        frames = np.diff([start for _, start in notes], append=np.flatnonzero(pitch)[-1])
        readings[tuple(key for key, _ in notes)].append(frames * MAST_FRAME_S)
    usual, *others = sorted(readings, key=lambda keys: -len(readings[keys]))
    fuller = (keys for keys in others if len(readings[keys]) > 1 and max(keys) > max(usual) and len(keys) > len(usual))
    keys = next(fuller, usual)
    return passage_from(np.array(keys), np.median(readings[keys], axis=0))


def _track(pitch: Floats) -> PitchTrack:
    pitch = pitch[np.rint(np.arange(0, len(pitch) - 1, FRAME_S / MAST_FRAME_S)).astype(np.intp)]
    return PitchTrack(np.where(pitch > 0, pitch, np.nan), (pitch > 0) * 1.0, np.where(pitch > 0, 0.0, -60.0))
