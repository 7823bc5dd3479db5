"""How loud each written note is, from 0 to 1."""

from bisect import bisect_right
from collections.abc import Callable

from mused_engine.score.model import QUARTER, Mark, Note, Part

_LEVELS = {
    Mark.PPP: 0.25,
    Mark.PP: 0.35,
    Mark.P: 0.47,
    Mark.MP: 0.59,
    Mark.MF: 0.7,
    Mark.F: 0.82,
    Mark.FF: 0.92,
    Mark.FFF: 1.0,
}
_HAIRPINS = {Mark.CRESCENDO: 0.2, Mark.DIMINUENDO: -0.2}
"""How far a hairpin goes when no dynamic says where it ends."""
_STRESSES = {Mark.SF: 0.25, Mark.ACCENT: 0.15, Mark.TENUTO: 0.05}
_ARRIVAL_TICKS = 4 * QUARTER
"""A dynamic this soon after a hairpin is what the hairpin leads to."""


def loudness_in(part: Part) -> Callable[[Note], float]:
    """A dynamic on any line holds for the whole part, as one between a piano's staves does."""
    points = _level_points(part)

    def loudness(note: Note) -> float:
        index = bisect_right(points, note.onset, key=lambda point: point[0])
        start, level = points[index - 1]
        if index < len(points):
            end, target = points[index]
            level += (target - level) * (note.onset - start) / (end - start)
        return _within_range(level + sum(_STRESSES.get(mark, 0) for mark in note.marks))

    return loudness


def _level_points(part: Part) -> list[tuple[int, float]]:
    """Ticks and levels, to be joined by straight lines."""
    signs = [
        (note.onset, mark)
        for line in part.lines
        for note in line.notes
        for mark in note.marks
        if mark in _LEVELS or mark in _HAIRPINS or mark == Mark.HAIRPIN_END
    ]
    # On one note, a hairpin ends, then the level is set, then another hairpin begins.
    signs.sort(key=lambda sign: (sign[0], sign[1] != Mark.HAIRPIN_END, sign[1] in _HAIRPINS))
    level, swell = _LEVELS[Mark.MF], 0.0
    points = [(0, level)]
    for index, (onset, mark) in enumerate(signs):
        if swell:
            stated = (_LEVELS.get(m) for at, m in signs[index : index + 2] if at - onset <= _ARRIVAL_TICKS)
            goal = next((each for each in stated if each and (each - level) * swell > 0), level + swell)
            level = _within_range(goal)
        points.append((onset, level))
        level, swell = _LEVELS.get(mark, level), _HAIRPINS.get(mark, 0)
        points.append((onset, level))
    return points


def _within_range(level: float) -> float:
    return round(min(max(level, _LEVELS[Mark.PPP]), 1), 2)
