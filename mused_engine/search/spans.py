"""What the model observes: every stretch of a hum, from one cut to a later one, that could be a single note.

Costs here and in `states` and `hmm` are negative log-likelihoods up to a constant. They were fitted together, on the
training hums, to rank the right song first.
"""

from typing import NamedTuple

import numba
import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.search.hum import Hum

SPAN = np.dtype(
    [
        ("start", "i4"),  # the cuts that it lies between
        ("end", "i4"),
        ("cost", "f4"),  # of hearing it as one note, whichever that is
        ("pitch", "f4"),
        ("pitch_weight", "f4"),
        ("key_gain", "f4"),  # the share of an error of pitch that is taken as a drift of key
        ("log_length", "f4"),  # of the frames until the next note
        ("length_weight", "f4"),
        ("tempo_gain", "f4"),  # the share of an error of length that is taken as a change of tempo
    ]
)

# Vibrato can cut a long note into this many pieces. A span that costs more than this is never the best reading.
MOST_PIECES = 8
MOST_COST = 6.0
# Weights are given for a note of this many frames, and grow with its length by these powers.
TYPICAL_FRAMES = 15
PITCH_WEIGHT, PITCH_WEIGHT_POWER = 1.1, 0.23
LENGTH_WEIGHT, LENGTH_WEIGHT_POWER = 2.65, 0.29
# A frame that glides by this many semitones counts half: scoops say little about the note.
GLIDE_SEMITONES = 0.4
# Within a note: for each frame and semitone off its pitch, up to a limit.
WAVER_COST, MOST_WAVER_SEMITONES = 0.14, 2.3
# Within a note: for a dip in loudness, by the dB between these limits, and for a silence, once and by the frame.
DIP_COST, DIP_RANGE_DB = 0.087, (2.3, 13.3)
GAP_COST, GAP_FRAME_COST, MOST_GAP_FRAMES = 0.85, 0.05, 20
# A breath of this many frames halves the trust in a note's length. The recording may end in the middle of the last.
BREATH_FRAMES = 44
LAST_LENGTH_WEIGHT = 0.2
# Untrained singers get each interval roughly right rather than keep a key or a beat, so both follow them closely.
KEY_GAIN, TEMPO_GAIN = 0.56, 0.42
# Errors count half while key and tempo rest on this many typical notes.
SETTLING_NOTES = 0.45
# Leaving a piece of the hum unexplained: once and by the steady frame. At either end it costs only this share.
SKIP_COST, SKIP_FRAME_COST, EDGE_SHARE = 1.43, 0.25, 0.68


class Observations(NamedTuple):
    spans: NDArray[np.void]  # of SPAN, by their end
    skip_costs: Singles  # for each piece between neighbouring cuts
    edge_costs: Singles  # for each cut, of leaving out all that comes before it


def observe(hum: Hum) -> Observations:
    steadiness = hum.voiced / (1 + (np.gradient(hum.pitch) / GLIDE_SEMITONES) ** 2)
    steady_frames = np.append(0, np.cumsum(steadiness))[hum.cuts]  # before each cut
    end, start = np.nonzero(np.tri(len(hum.cuts), k=-1) - np.tri(len(hum.cuts), k=-1 - MOST_PIECES))
    pitch, waver = _centres(hum.pitch, steadiness, hum.cuts[start], hum.cuts[end])
    breaks = np.cumsum(
        DIP_COST * (hum.dips_db.clip(*DIP_RANGE_DB) - DIP_RANGE_DB[0])
        + (hum.gaps > 0) * (GAP_COST + GAP_FRAME_COST * np.minimum(hum.gaps, MOST_GAP_FRAMES))
    )
    frames = hum.cuts[end] - hum.cuts[start]
    size = (steady_frames[end] - steady_frames[start]) / TYPICAL_FRAMES
    heard = steady_frames[start] / TYPICAL_FRAMES + 0.3  # A first note, however short, is worth something.
    settled = heard / (heard + SETTLING_NOTES)
    ending = np.append(1 / (1 + hum.gaps[:-1] / BREATH_FRAMES), LAST_LENGTH_WEIGHT)[end]

    spans = np.empty(len(start), SPAN)
    spans["start"], spans["end"], spans["pitch"], spans["log_length"] = start, end, pitch, np.log(frames)
    spans["cost"] = WAVER_COST * waver + breaks[end - 1] - breaks[start]
    spans["pitch_weight"] = PITCH_WEIGHT * size**PITCH_WEIGHT_POWER * settled
    spans["length_weight"] = LENGTH_WEIGHT * (frames / TYPICAL_FRAMES) ** LENGTH_WEIGHT_POWER * settled * ending
    # At first both gains are those of a running mean.
    spans["key_gain"] = np.minimum(np.sqrt(size) * np.maximum(1 / (np.sqrt(size) + heard), KEY_GAIN), 0.9)
    spans["tempo_gain"] = np.maximum(1 / (1 + heard), TEMPO_GAIN)

    skip_costs = SKIP_COST + SKIP_FRAME_COST * np.diff(steady_frames)
    return Observations(
        spans[(spans["cost"] < MOST_COST) | (end == start + 1)],
        skip_costs.astype(np.float32),
        (EDGE_SHARE * np.append(0, np.cumsum(skip_costs))).astype(np.float32),
    )


@numba.njit(cache=True, fastmath=True)
def _centres(pitch: Floats, weights: Floats, starts: Ints, ends: Ints) -> tuple[Floats, Floats]:
    """The pitch at which each stretch of frames dwells, and how far it strays from that in all."""
    centres, wavers = np.empty(len(starts)), np.zeros(len(starts))
    for span in range(len(starts)):
        frames = range(starts[span], ends[span])
        centre = 0.0
        # Reweighted means: from 0 the first is the plain mean, and the rest approach a softened median.
        for _ in range(6):
            total = weight = 0.0
            for frame in frames:
                pull = weights[frame] / (abs(pitch[frame] - centre) + 0.2)
                total += pull * pitch[frame]
                weight += pull
            centre = total / weight
        centres[span] = centre
        for frame in frames:
            wavers[span] += weights[frame] * min(abs(pitch[frame] - centre), MOST_WAVER_SEMITONES)
    return centres, wavers
