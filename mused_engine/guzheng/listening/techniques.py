"""Slides and vibrato from a string's pitch; tremolo and glissando from the pattern of plucks."""

from itertools import pairwise

import numpy as np

from mused_engine.arrays import Floats, Ints
from mused_engine.guzheng.listening.contours import FRAME_S, Contour
from mused_engine.guzheng.listening.plucks import SAME_STROKE_S, Plucks

SLIDE_SEMITONES = 0.8
"""The smallest slide is the semitone between 3 and 4."""
WIDE_SEMITONES = 1.4
"""Vibrato is narrower than this."""
SWING_SEMITONES, FEWEST_SWINGS = 0.17, 4
SWING_CLARITY = 0.2
SLIDE_EVIDENCE = 0.7
"""The clarity summed over the middle of a slide: a quick one must be plainer than a slow one."""
SLOW_SLIDE_FRAMES = 5
RETURN_EVIDENCE = 0.15
"""A string that was pressed is likely to be let go, and has faded by then."""
LOW_PITCH, LOW_SLIDE_EVIDENCE = 58, 1.8
"""A low string needs more, since other strings' partials crowd among its own."""
SWING_S = (0.045, 0.2)
"""Half a cycle of vibrato."""
STROKE_CHANCE, FEWEST_STROKES, STROKE_S, LOST_STROKE_S = 0.4, 4, 0.15, 0.3
"""A tremolo's usual gap is under STROKE_S. A longer one may hide a stroke that was not heard."""
PLAIN_STROKE_CHANCE = 0.95
"""Each swing of a vibrato sounds a little like a stroke."""
RUN_CHANCE, FEWEST_IN_RUN, RUN_GAP_S, RUN_STEP_S = 0.15, 4, 0.15, 0.095
RUN_SEMITONES = (2, 5)
"""To the next string, or past one that was not heard."""
RUN_MEAN_SEMITONES = 3.4
"""A rolled chord takes wider steps."""


def bends_in(contour: Contour) -> list[str]:
    pitches = np.convolve(np.r_[contour.pitches[0], contour.pitches, contour.pitches[-1]], [0.25, 0.5, 0.25], "valid")
    if np.ptp(pitches) < SWING_SEMITONES:
        return []
    turns = _turns(pitches, SWING_SEMITONES)
    sizes, lengths_s = np.abs(np.diff(pitches[turns])), np.diff(turns) * FRAME_S
    swings = (sizes < WIDE_SEMITONES) & (lengths_s >= SWING_S[0])
    swings &= np.array(
        [contour.clarity[start : end + 1].mean() > SWING_CLARITY for start, end in pairwise(turns)], bool
    )
    swings[1:-1] &= lengths_s[1:-1] <= SWING_S[1]
    found = ["vibrato"] if "1" * FEWEST_SWINGS in "".join(map(str, swings.astype(int))) else []
    moves = list(pairwise(_turns(pitches, WIDE_SEMITONES if found else SLIDE_SEMITONES)))
    evidence = [_on_its_way(pitches, contour.clarity, *move) for move in moves[:2]]
    if moves and evidence[0] > (LOW_SLIDE_EVIDENCE if pitches[0] < LOW_PITCH else SLIDE_EVIDENCE):
        returns = len(moves) > 1 and evidence[1] > RETURN_EVIDENCE
        falls = pitches[moves[0][1]] < pitches[moves[0][0]]
        found.append("slide_down" if falls else "slide_return" if returns else "slide_up")
    return found


def _on_its_way(pitches: Floats, clarity: Floats, start: int, end: int) -> float:
    """A string that slides is heard on its way. A track that has strayed to another string is not."""
    shares = (pitches[start:end] - pitches[start]) / (pitches[end] - pitches[start])
    middle = clarity[start:end][np.abs(shares - 0.5) < 0.3]
    return float(np.median(middle)) * min(len(middle), SLOW_SLIDE_FRAMES) if len(middle) else 0.0


def _turns(contour: Floats, least: float) -> list[int]:
    """The frames between which the pitch moves one way by at least `least`."""
    values = contour.tolist()
    turns: list[int] = []
    low = high = direction = 0
    for frame, value in enumerate(values):
        low, high = frame if value < values[low] else low, frame if value > values[high] else high
        if direction <= 0 and value - values[low] >= least:
            turns.append(low)
            direction, high = 1, frame
        elif direction >= 0 and values[high] - value >= least:
            turns.append(high)
            direction, low = -1, frame
    return [*turns, high if direction > 0 else low]


def tremolo_strokes(plucks: Plucks, onset: int, column: int, stop: int, *, swinging: bool) -> Ints:
    """The onsets before `stop` that go on striking this pitch, or none if they make no tremolo."""
    strokes = np.append(onset, onset + 1 + np.flatnonzero(plucks.chances[onset + 1 : stop, column] > STROKE_CHANCE))
    strokes = strokes[np.diff(plucks.times_s[strokes], prepend=-1) > SAME_STROKE_S]
    if len(strokes) >= FEWEST_STROKES:
        gaps_s = np.diff(plucks.times_s[strokes])
        count = np.append(gaps_s > LOST_STROKE_S, True).argmax()
        plain = not swinging or np.median(plucks.chances[strokes[1:], column]) > PLAIN_STROKE_CHANCE
        if plain and count + 1 >= FEWEST_STROKES and np.median(gaps_s[:count]) < STROKE_S:
            return np.asarray(strokes[: count + 1])
    return np.asarray(strokes[:0])


def runs_in(plucks: Plucks) -> list[Ints]:
    """Each sweep across neighbouring strings, as rows of onset and column."""
    cells = np.argwhere(plucks.chances > RUN_CHANCE)
    times_s, columns = plucks.times_s[cells[:, 0]].tolist(), cells[:, 1].tolist()
    runs = []
    for direction in (1, -1):
        lengths, sources = [1] * len(cells), [-1] * len(cells)
        order = np.lexsort((direction * cells[:, 1], cells[:, 0])).tolist()
        for place, cell in enumerate(order):
            for other in order[max(place - 12, 0) : place]:
                near = RUN_SEMITONES[0] <= direction * (columns[cell] - columns[other]) <= RUN_SEMITONES[1]
                if near and times_s[cell] - times_s[other] <= RUN_GAP_S and lengths[other] >= lengths[cell]:
                    lengths[cell], sources[cell] = lengths[other] + 1, other
        taken: set[int] = set()
        for end in sorted(order, key=lambda cell: -lengths[cell]):
            run = [end]
            while sources[run[-1]] >= 0:
                run.append(sources[run[-1]])
            if len(run) >= FEWEST_IN_RUN and taken.isdisjoint(run) and _is_sweep(plucks, cells[run[::-1]]):
                runs.append(cells[run[::-1]])
                taken.update(run)
    return runs


def _is_sweep(plucks: Plucks, run: Ints) -> bool:
    quick = np.median(np.diff(plucks.times_s[run[:, 0]])) <= RUN_STEP_S
    stepwise = np.ptp(run[:, 1]) <= RUN_MEAN_SEMITONES * (len(run) - 1)
    return bool(quick and stepwise and len(set(run[:, 0])) >= FEWEST_IN_RUN - 1)
