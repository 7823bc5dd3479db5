"""Find the tune that someone hummed: in any key, at any tempo, from anywhere in it."""

from collections.abc import Collection
from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Floats, Ints
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import PitchTrack, track_pitch
from mused_engine.audio.spectra import RATE
from mused_engine.errors import Notice
from mused_engine.score.melody import NOTE, Melody
from mused_engine.search import confidence
from mused_engine.search.hum import Hum, hum_of
from mused_engine.search.index import MelodyIndex
from mused_engine.search.model import shipped_model
from mused_engine.search.passages import passages_at
from mused_engine.search.ranking import Tune, rank
from mused_engine.search.rescoring import CANDIDATES, Path, best_candidates
from mused_engine.search.shortlist import shortlist
from mused_engine.search.spans import observe
from mused_engine.search.voice import singer_alone

METHOD = "contour-hmm"
# Raise it when the same hum and library could give another result.
VERSION = "2"
# Every second frame draws a smooth line.
CONTOUR_STRIDE = 2


@dataclass(frozen=True, eq=False)
class Match:
    key: int
    score: float  # 0 to 1, higher is better
    start_s: float  # in the melody's own time: the onset of the first matched note, and the end of the last
    end_s: float
    duplicates: tuple[int, ...]  # the keys of other copies of this tune
    contour_times_s: Floats  # the hum in the melody's time and key, NaN where it is silent
    contour_pitches: Floats


@dataclass(frozen=True)
class Finding:
    matches: tuple[Match, ...]  # best first; when there is a doubt, they are guesses
    doubt: Notice | None
    method: str = METHOD
    version: str = VERSION


def find_tune(index: MelodyIndex, audio: Audio, *, top: int = 10, among: Collection[int] | None = None) -> Finding:
    """The `top` best matches. With `among`, the search goes as if the index held only those keys."""
    return find_tracked_tune(index, track_pitch(audio), top=top, among=among)


def find_tracked_tune(
    index: MelodyIndex, track: PitchTrack, *, top: int = 10, among: Collection[int] | None = None
) -> Finding:
    """`find_tune` for a recording whose pitch is already tracked."""
    index = index if among is None else index.only(among)
    if not index.allowed.any():
        return Finding((), confidence.EMPTY_LIBRARY)
    model = shipped_model()
    hum = hum_of(singer_alone(track, model.voice))
    if hum is None:
        return Finding((), confidence.NO_SINGING)
    heard = observe(hum)
    rows = shortlist(index, heard)
    bounds = np.unique(np.searchsorted(rows, index.bounds))
    candidates = best_candidates(model.judge, hum, heard, passages_at(index, rows), bounds, max(CANDIDATES, 2 * top))
    rows = rows[candidates.sources]
    tunes = rank(index, rows[candidates.paths.notes[:, -1]], candidates.costs, max(top, confidence.TUNES_WEIGHED))
    ranked = [tune.last_state for tune in tunes]  # Each candidate was ranked by its last state alone.
    scores, doubt = confidence.judge(hum, candidates, ranked)
    found = zip(tunes[:top], map(candidates.path, ranked), scores, strict=False)
    return Finding(tuple(_match(index, rows, hum, *each) for each in found), doubt)


def warm_up(*libraries: MelodyIndex) -> None:
    """Load the pitch model and the compiled alignment, so that the first search is as quick as the rest."""
    melody = Melody(np.array([(0, 1, 69)], NOTE))
    index = MelodyIndex.of([melody])
    for each in (index, *libraries):  # Only a large library needs the sieve.
        find_tune(each, Audio(np.sin(np.arange(RATE // 2, dtype=np.float32) * (2 * np.pi * 440 / RATE)), RATE))


def _match(index: MelodyIndex, rows: Ints, hum: Hum, tune: Tune, path: Path, score: float) -> Match:
    first, last = index.notes[rows[path.first_notes]], index.notes[rows[path.last_notes]]
    end_s = float(last["onset_s"][-1] + last["duration_s"][-1])
    onset_frames = hum.cuts[np.append(path.spans["start"], path.spans["end"][-1])]
    frames = np.arange(onset_frames[0], onset_frames[-1], CONTOUR_STRIDE)
    # One key for the whole line, so that the singer sees any drift.
    semitones = np.median(path.spans["pitch"] - last["pitch"])
    return Match(
        key=int(index.keys[tune.melody]),
        score=score,
        start_s=float(first["onset_s"][0]),
        end_s=end_s,
        duplicates=tuple(index.keys[tune.copies].tolist()),
        contour_times_s=np.interp(frames, onset_frames, np.append(first["onset_s"], end_s)),
        contour_pitches=np.where(hum.voiced[frames], hum.pitch[frames] - semitones, np.nan),
    )
