"""A note's duration as jianpu's underlines, dots and dashes."""

from functools import lru_cache
from typing import NamedTuple

from mused_engine.score.model import QUARTER
from mused_engine.score.note_values import NoteValue

DOTTED_QUARTER = 3 * QUARTER // 2


class Figure(NamedTuple):
    duration: int
    underlines: int = 0
    dots: int = 0
    dashes: int = 0


@lru_cache(maxsize=4096)
def figures_of(values: tuple[NoteValue, ...], beat: int, takes_dashes: bool) -> tuple[Figure, ...]:
    """The digits that are tied together. A long rest repeats its 0 where a long note takes dashes."""
    figures: list[Figure] = []
    for figure in (figure for value in values for figure in _pulses(value, beat)):
        if takes_dashes and figures and _is_quarters(figures[-1]) and _is_quarters(figure):
            held = figures.pop()
            figures.append(Figure(held.duration + figure.duration, dashes=held.dashes + 1))
        else:
            figures.append(figure)
    return tuple(figures)


def _pulses(value: NoteValue, beat: int) -> list[Figure]:
    """No digit is longer than a dotted quarter note."""
    if value.base <= QUARTER:
        return [_figure(value.base, value.dots, value.duration)]
    written = 2 * value.base - (value.base >> value.dots)
    pulse = DOTTED_QUARTER if beat == DOTTED_QUARTER and written % beat == 0 else QUARTER
    count, left = divmod(written, pulse)
    each = value.duration * pulse // written
    pulses = [_figure(QUARTER, int(pulse > QUARTER), each)] * count
    return [*pulses, _figure(left, 0, value.duration - count * each)] if left else pulses


def _figure(base: int, dots: int, duration: int) -> Figure:
    return Figure(duration, (QUARTER // base).bit_length() - 1, dots)


def _is_quarters(figure: Figure) -> bool:
    return figure.underlines == figure.dots == 0
