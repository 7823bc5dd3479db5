"""A hum's pitch line, cleaned, with every place where a note might begin."""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.audio.pitch import FRAME_S, PitchTrack

# Further than this from the median pitch, or this far below the loud frames, is something other than the singer.
RANGE_SEMITONES = 20
RANGE_DB = 30
# Less voice than this is a click or a cough.
LEAST_VOICED_FRAMES = 12
# A longer silence is the singer thinking, and counts as no longer than this.
LONGEST_GAP_FRAMES = 60
# More singing than this names a tune no better, and gives the singer time to skip a verse or start again.
EXCERPT_FRAMES = round(16 / FRAME_S)
# A cut is proposed at this change of pitch, in semitones, or at the dip in loudness that counts as much. The
# threshold is low because the alignment can pass over a cut but cannot add one.
LEAST_CHANGE = 0.3
DB_PER_SEMITONE = 6
# Cuts are more than this many frames apart.
CUT_SPACING = 3


@dataclass(frozen=True, eq=False)
class Hum:
    pitch: Floats  # for each frame, held through the gaps
    voiced: Bools
    cuts: Ints  # the frames at which a note may begin, then the end of the hum
    dips_db: Floats  # for each cut, how far the loudness falls there
    gaps: Ints  # for each cut, the number of silent frames before it


def hum_of(track: PitchTrack) -> Hum | None:
    """The opening of the singing in a recording, or None where there is none."""
    voiced = singer_by_rule(track)
    if voiced.sum() < LEAST_VOICED_FRAMES:
        return None
    kept = np.flatnonzero(_silence_so_far(voiced) <= LONGEST_GAP_FRAMES)
    kept = kept[kept >= voiced.argmax()][:EXCERPT_FRAMES]
    kept = kept[: np.flatnonzero(voiced[kept])[-1] + 1]
    voiced, loudness_db = voiced[kept], track.loudness_db[kept]

    silence = _silence_so_far(voiced)
    pitch = np.median(_around(track.pitch[kept][np.arange(len(kept)) - silence], 2, 2), axis=1)
    dips_db = np.minimum(_around(loudness_db, 10, 0).max(axis=1), _around(loudness_db, 0, 6).max(axis=1)) - loudness_db
    gaps = np.append(0, silence[:-1]) * voiced
    cuts = _cuts(pitch, voiced, dips_db, gaps)
    deepest_db = _around(dips_db, CUT_SPACING, CUT_SPACING)[cuts].max(axis=1)
    return Hum(pitch, voiced, np.append(cuts, len(pitch)), np.append(deepest_db, 0), np.append(gaps[cuts], 0))


def singer_by_rule(track: PitchTrack) -> Bools:
    voiced: Bools = ~np.isnan(track.pitch)
    if voiced.any():
        voiced &= track.loudness_db > np.percentile(track.loudness_db[voiced], 90) - RANGE_DB
        voiced &= np.abs(track.pitch - np.median(track.pitch[voiced])) < RANGE_SEMITONES
    # Runs of one or two frames go.
    return np.asarray(_around(_around(voiced, 1, 1).min(axis=1), 1, 1).any(axis=1))


def _silence_so_far(voiced: Bools) -> Ints:
    """For each frame, how many frames ago the voice last sounded."""
    frames = np.arange(len(voiced))
    return frames - np.maximum.accumulate(np.where(voiced, frames, 0))


def _cuts(pitch: Floats, voiced: Bools, dips_db: Floats, gaps: Ints) -> Ints:
    nearby = _around(pitch, 4, 3)
    step = np.abs(nearby[:, 4:].mean(axis=1) - nearby[:, :4].mean(axis=1))
    change = np.where(gaps > 0, np.inf, voiced * (step + dips_db / DB_PER_SEMITONE))
    is_cut = (change > LEAST_CHANGE) & (_around(change, CUT_SPACING, CUT_SPACING).argmax(axis=1) == CUT_SPACING)
    is_cut[: CUT_SPACING + 1] = is_cut[-CUT_SPACING:] = False
    return np.append(0, np.flatnonzero(is_cut))


def _around(values: NDArray[np.float64 | np.bool_], before: int, after: int) -> Floats:
    """A row for each frame, which holds its neighbourhood."""
    return sliding_window_view(np.pad(values.astype(float), (before, after), mode="edge"), before + 1 + after)
