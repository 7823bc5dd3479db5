"""What an alignment shows in hindsight, piece by piece of the hum, for the network that gives a second opinion.

The alignment knows only the notes so far. Here each note is also compared with those after it, with the key and tempo
of the whole, and with the other times that the singer sang the same written pitch.
"""

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.search.hmm import OCTAVE, OUTSIDE, SKIP, SLURRED, START, WIDEST_ERROR, Paths
from mused_engine.search.hum import Hum
from mused_engine.search.passages import Passages
from mused_engine.search.spans import Observations
from mused_engine.search.states import States

# A note is compared with its neighbours within about this many frames: the next few, a phrase, and the whole hum.
NEIGHBOURHOODS = (25, 90, 1000)
# In the melody's median notes: singers cut a note short at the first, and any beyond the second just ends a phrase.
LONGEST_SUNG, LONGEST = 4, 8
# An error of length, as a logarithm, is about this many times smaller than one of pitch in semitones.
LENGTH_SCALE = 3
# Empty pieces at each end, as many as the network sees to each side. They show it where the hum begins and ends, and
# keep it from reading the answer off the next hum in a training batch.
MARGIN = 4
OWN_PIECES = slice(MARGIN, -MARGIN)
# Keeps a note with no neighbours from dividing by nothing.
TRACE = np.float32(1e-3)


def evidence(hum: Hum, heard: Observations, passages: Passages, states: States, paths: Paths) -> Singles:
    """(paths, pieces, features), each of about unit size, and none depending on the written key or tempo."""
    spans, notes = heard.spans[paths.spans], paths.notes
    pieces = heard.spans[heard.spans["end"] == heard.spans["start"] + 1]
    slurred, matched = paths.kinds == SLURRED, (paths.kinds != SKIP) & (paths.kinds != OUTSIDE)
    begins, ends = matched & (spans["start"] == pieces["start"]), matched & (spans["end"] == pieces["end"])
    first_notes = notes - slurred
    own_pitch, longer_pitch = states.single.pitch, states.slurred.pitch
    written = np.where(slurred, longer_pitch[notes], own_pitch[notes])
    length = passages.length[notes] + slurred * passages.length[first_notes]
    pitch_weight, length_weight = begins * spans["pitch_weight"] + TRACE, begins * spans["length_weight"] + TRACE

    def whole(values: Singles, weights: Singles = pitch_weight) -> Singles:
        return np.asarray((values * weights).sum(axis=1, keepdims=True) / weights.sum(axis=1, keepdims=True))

    def held(values: Singles) -> Singles:
        """What was worked out where each note begins, for all of its pieces."""
        return np.asarray(np.take_along_axis(values, spans["start"], axis=1) * matched)

    key = spans["pitch"] - written
    key -= whole(key)
    key -= OCTAVE * np.sign(key) * (np.abs(key) > WIDEST_ERROR)
    tempo = LENGTH_SCALE * (spans["log_length"] - np.log(np.minimum(length, LONGEST_SUNG)))
    onsets = hum.cuts[:-1].astype(np.float32)
    others = 1 - np.eye(len(onsets), dtype=np.float32)
    nearness = [others * np.exp(-np.abs(onsets - onsets[:, None]) / frames) + TRACE for frames in NEIGHBOURHOODS]
    sharp = [held(key - (key * pitch_weight) @ near / (pitch_weight @ near)) for near in nearness]
    long = [held(tempo - (tempo * length_weight) @ near / (length_weight @ near)) for near in nearness]
    alike = (written[:, :, None] == written[:, None]) * nearness[-1]
    support, total = np.moveaxis(alike @ np.dstack([pitch_weight, pitch_weight * key]), -1, 0)
    height = written - whole(written)
    stretch = whole(height * key) / (whole(height**2) + 1)  # how much wider the sung intervals are
    errors = np.tanh(
        np.array(
            [
                *sharp,
                *long,
                held(key - total / support) * (repeated := held(np.tanh(support))),
                sharp[-1] - matched * stretch * height,
                sharp[1] + pieces["pitch"] - spans["pitch"],
            ]
        )
        / 2
    )

    opens = passages.opens[first_notes]
    length_before = np.where(opens, LONGEST, passages.length[first_notes - 1])
    rise = (passages.pitch[first_notes] - passages.pitch[first_notes - 1]) * ~opens
    features = (
        *errors,
        *(2 * np.abs(errors)),
        repeated,
        *(paths.kinds == kind for kind in (SKIP, SLURRED, START, OUTSIDE)),
        begins,
        ends,
        begins & opens,
        begins & (rise == 0),
        begins * np.tanh(rise / 5),
        matched * np.tanh(height / 6),
        slurred * np.tanh((own_pitch[notes] - own_pitch[first_notes]) / 3),
        matched * np.log(np.minimum(length, LONGEST)),
        begins * np.log(np.minimum(length_before, LONGEST)),
        np.log1p(np.abs(spans["cost"])),
        # The same along each path.
        *(4 * whole(np.abs(errors[row])) - 1 for row in (0, 2, 3, 5)),
        np.tanh(3 * stretch),
        whole(tempo, length_weight) / LENGTH_SCALE - np.log(20),
        # The same for every path.
        pieces["log_length"] - np.log(12),
        pieces["pitch_weight"],
        np.tanh(np.diff(pieces["pitch"], prepend=pieces["pitch"][0]) / 3),
        *np.log1p(np.array([hum.gaps[:-1], hum.gaps[1:], hum.dips_db[:-1]]) / 6),
    )
    table = np.zeros((len(features), len(notes), len(pieces) + 2 * MARGIN), np.float32)
    for row, feature in zip(table, features, strict=True):
        row[:, OWN_PIECES] = feature
    return np.moveaxis(table, 0, -1)
