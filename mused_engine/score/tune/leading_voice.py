"""Following the tune through a texture such as a piano's, where it is usually but not always on top.

The tune is the best path through the notes. A note scores by how it stands out, and a move by how a voice would take
it. `python -m benchmarks.melody_finding --tune` fits the weights.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Floats

NOTE_WEIGHTS = {
    "any": -1.54,
    "on_top": 1.11,
    "overtaken": 0.52,
    "above_the_rest": -0.76,
    "below_the_rest": -2.63,
    "length": -0.41,
    "with_others": 0.59,
    "top_of_block": -0.2,
    "inside_block": -0.31,
    "alone": 2.76,
    "bass": -0.41,
    "higher_nearby": 0.23,
    "steps_nearby": 0.19,
    "clash_below": 0.32,
}
MOVE_WEIGHTS = {
    "unison": 1.12,
    "step": 1.57,
    "third": 0.94,
    "fourth": 0.51,
    "fifth": 0.51,
    "sixth": -0.19,
    "octave": -0.24,
    "wider": -5.83,
    "overlap": -0.96,
    "legato": 0.55,
    "rest": -0.65,
    "hurried": -0.66,
}

LOOK_BACK = 24
"""A move comes from one of this many notes before. Anything further is a new phrase, and scores nothing."""
_INTERVAL_EDGES = (0.5, 2.5, 4.5, 5.5, 7.5, 11.5, 12.5)
_NEIGHBOURS = 12
_SAME_TIME = 1e-6
_TOO_QUICK_TO_SING = 0.2


class Texture(NamedTuple):
    """Notes in order of onset and then of pitch. Times are in quarter notes."""

    onsets: Floats
    ends: Floats
    pitches: Floats

    def only(self, indices: NDArray[np.intp]) -> "Texture":
        return Texture(self.onsets[indices], self.ends[indices], self.pitches[indices])


def leading_voice(texture: Texture) -> NDArray[np.intp]:
    """The indices of the tune's notes."""
    moves = sum(weight * feature for weight, feature in zip(MOVE_WEIGHTS.values(), move_features(texture), strict=True))
    return best_path(texture, list(NOTE_WEIGHTS.values()) @ note_features(texture), np.asarray(moves))


def _around(count: int, first: int, stop: int) -> tuple[NDArray[np.intp], NDArray[np.bool_]]:
    """For each note, the indices from `first` to `stop` places away, and which of them are other notes."""
    offsets = np.arange(first, stop)
    indices = np.arange(count)[:, None] + offsets
    return np.clip(indices, 0, count - 1), (indices >= 0) & (indices < count) & (offsets != 0)


def uncovered(texture: Texture) -> NDArray[np.bool_]:
    """Which notes start with nothing above them. A note held over from before covers only if it lasts on."""
    onsets, ends, pitches = texture
    near, real = _around(len(onsets), -LOOK_BACK, 2)
    lasting = (onsets[near] == onsets[:, None]) | (ends[near] >= (onsets + ends)[:, None] / 2)
    above = real & (pitches[near] > pitches[:, None]) & (onsets[near] <= onsets[:, None]) & lasting
    return np.asarray(~above.any(1))


def note_features(texture: Texture) -> Floats:
    """A row for each of `NOTE_WEIGHTS` and a column for each note."""
    onsets, ends, pitches = texture
    near, real = _around(len(onsets), -_NEIGHBOURS, _NEIGHBOURS + 1)
    rise = pitches[near] - pitches[:, None]
    struck = real & (onsets[near] == onsets[:, None])
    sounding = real & (onsets[near] < ends[:, None]) & (ends[near] > onsets[:, None])
    on_top = uncovered(texture)
    height = (pitches - np.median(pitches[on_top])) / 12
    highest_struck = ~(struck & (rise > 0)).any(1)
    in_block = (struck & (ends[near] == ends[:, None])).any(1)
    features = {
        "any": np.ones(len(onsets)),
        "on_top": on_top,
        "overtaken": on_top & (sounding & (rise > 0)).any(1),
        "above_the_rest": np.clip(height, 0, 1),
        "below_the_rest": np.clip(-height, 0, 2),
        "length": np.log2(np.clip(ends - onsets, 1 / 8, 2)),
        "with_others": struck.any(1),
        "top_of_block": in_block & highest_struck,
        "inside_block": in_block & ~highest_struck,
        "alone": ~sounding.any(1),
        "bass": ~(sounding & (rise < 0)).any(1),
        "higher_nearby": (real & (rise > 0)).mean(1) * 4,
        "steps_nearby": (real & ~sounding & (np.abs(rise) <= 2)).mean(1) * 4,
        "clash_below": (sounding & (rise < 0) & (rise >= -2)).any(1),
    }
    return np.array([features[name] for name in NOTE_WEIGHTS])


def move_features(texture: Texture) -> list[NDArray[np.bool_]]:
    """Whether each of `MOVE_WEIGHTS` holds of the move to each note (rows) from those before it (columns)."""
    onsets, ends, pitches = texture
    before, _ = _around(len(onsets), -LOOK_BACK, 0)
    sizes = np.digitize(np.abs(pitches[:, None] - pitches[before]), _INTERVAL_EDGES)
    gaps = onsets[:, None] - ends[before]
    waits = onsets[:, None] - onsets[before]
    intervals = [sizes == size for size in range(len(_INTERVAL_EDGES) + 1)]
    return [*intervals, gaps < -_SAME_TIME, np.abs(gaps) <= _SAME_TIME, gaps > 1, waits < _TOO_QUICK_TO_SING]


def best_path(texture: Texture, note_scores: Floats, move_scores: Floats) -> NDArray[np.intp]:
    """The notes, one at a time, whose scores and moves add up to most."""
    count = len(note_scores)
    before, real = _around(count, -LOOK_BACK, 0)
    moves = np.where(real & (texture.onsets[before] < texture.onsets[:, None]), move_scores, -np.inf)
    totals = np.full(LOOK_BACK + count, -np.inf)  # Note i is at LOOK_BACK + i, so its window starts at i.
    previous = np.empty(count, np.intp)
    far_total, far_index = 0.0, -1
    for index in range(count):
        options = totals[index : index + LOOK_BACK] + moves[index]
        best = int(options.argmax())
        previous[index] = index - LOOK_BACK + best if options[best] > far_total else far_index
        totals[LOOK_BACK + index] = max(options[best], far_total) + note_scores[index]
        if totals[index] > far_total:
            far_total, far_index = totals[index], index - LOOK_BACK
    path = [int(totals[LOOK_BACK:].argmax())]
    while previous[path[-1]] >= 0:
        path.append(int(previous[path[-1]]))
    return np.array(path[::-1])
