"""Joining the voices' bars into the bars of the piece, and checking their lengths."""

from collections import Counter
from itertools import pairwise

from mused_engine.score.jianpu.draft import DraftBar
from mused_engine.score.jianpu.source import Source
from mused_engine.score.model import OPENING_SIGNS, QUARTER, Bar, Metre, Sign, Tempo

_USUAL_METRES = {metre.ticks: metre for metre in (Metre(2, 4), Metre(3, 4), Metre(4, 4), Metre(3, 8), Metre(9, 8))}
_JUMPS = {Sign.DA_CAPO, Sign.DAL_SEGNO}


def join_bars(source: Source, columns: list[list[DraftBar]]) -> tuple[tuple[Bar, ...], tuple[Tempo, ...]]:
    """Each column holds one bar as every voice has it. The bar is as long as the longest of them."""
    _name_codas(columns)
    lengths = [[draft.ticks for draft in column] for column in columns]
    metres: tuple[Metre, ...] = (_likely_metre(lengths),)
    bars: list[Bar] = []
    free: set[int] = set()
    onset = fifths = 0
    for index, column in enumerate(columns):
        draft = column[0] if len(column) == 1 else _merged(column)
        duration = max(lengths[index])
        fifths = fifths if draft.fifths is None else draft.fifths
        metres = metres if draft.metres is None else draft.metres
        if not metres:
            free.add(index)
        metre = metres[0] if len(metres) == 1 else _fitting_metre(metres, duration)
        times = (draft.repeat_times or max(draft.endings, default=1) + 1) if draft.repeat_end else 0
        bars.append(
            Bar(onset, duration, metre, fifths, draft.repeat_start, times, draft.endings, draft.signs, draft.barline)
        )
        onset += duration
    excused = free | partial_bars(bars)
    for index, bar in enumerate(bars):
        _check_lengths(source, columns[index], lengths[index], bar.duration if index in excused else bar.metre.ticks)
    return tuple(bars), _tempos(columns, bars)


def _merged(column: list[DraftBar]) -> DraftBar:
    return DraftBar(
        fifths=next((draft.fifths for draft in column if draft.fifths is not None), None),
        metres=next((draft.metres for draft in column if draft.metres is not None), None),
        repeat_start=any(draft.repeat_start for draft in column),
        repeat_end=any(draft.repeat_end for draft in column),
        repeat_times=max(draft.repeat_times for draft in column),
        endings=max(draft.endings for draft in column),
        signs=tuple(dict.fromkeys(sign for draft in column for sign in draft.signs)),
        barline=next((draft.barline for draft in column if draft.barline != "single"), "single"),
    )


def _name_codas(columns: list[list[DraftBar]]) -> None:
    """`&ty` is the place to leave from until a D.C. or D.S. has been passed, and then the start of the coda."""
    has_jumped = False
    for column, following in pairwise(columns):
        has_jumped = has_jumped or any(draft.signs and _JUMPS.intersection(draft.signs) for draft in column)
        if any(draft.either_coda for draft in column):
            if has_jumped:
                following[0].signs = tuple(dict.fromkeys((Sign.CODA, *following[0].signs)))
            else:
                column[0].signs = tuple(dict.fromkeys((*column[0].signs, Sign.TO_CODA)))


def _likely_metre(lengths: list[list[int]]) -> Metre:
    """For a text that names none."""
    counts = Counter(max(column) for column in lengths)
    return _USUAL_METRES.get(max(counts, key=lambda ticks: (counts[ticks], ticks)), Metre())


def _fitting_metre(metres: tuple[Metre, ...], duration: int) -> Metre:
    return next((metre for metre in metres if metre.ticks == duration), metres[0] if metres else Metre())


def partial_bars(bars: list[Bar]) -> set[int]:
    """The bars that are rightly short: pickups, the bars that complete them, and two halves of one bar."""
    short = [index for index, bar in enumerate(bars) if bar.duration < bar.metre.ticks]
    excused: set[int] = set()
    pickups: set[int] = set()
    for index in short:
        bar = bars[index]
        missing = bar.metre.ticks - bar.duration
        opens_section = index == 0 or bar.repeat_start or _ends_section(bars[index - 1])
        if opens_section:
            pickups.add(bar.duration)
            excused.add(index)
        if opens_section and index and bars[index - 1].duration == missing:
            excused.add(index - 1)
        if missing in pickups and (index == len(bars) - 1 or _ends_section(bar)):
            excused.add(index)
    return excused


def _ends_section(bar: Bar) -> bool:
    return bool(bar.repeat_times or bar.barline != "single" or set(bar.signs) - OPENING_SIGNS)


def _check_lengths(source: Source, column: list[DraftBar], lengths: list[int], expected: int) -> None:
    for draft, ticks in zip(column, lengths, strict=True):
        if ticks != expected:
            found, due = round(ticks / QUARTER, 3), round(expected / QUARTER, 3)
            cause = f"this bar has {found:g} quarter notes instead of {due:g}."
            source.warn("jianpu_bar_length", cause, draft.notes[0].start, draft.index + 1, found=found, expected=due)


def _tempos(columns: list[list[DraftBar]], bars: list[Bar]) -> tuple[Tempo, ...]:
    bpm_at: dict[int, float] = {}
    for column, bar in zip(columns, bars, strict=True):
        for draft in column:
            for tempo in draft.tempos:
                bpm_at[bar.onset + tempo.onset] = tempo.bpm
            onset = bar.onset
            for note in draft.notes:
                if note.bpm:
                    bpm_at[onset] = note.bpm
                onset += note.ticks
    return tuple(Tempo(onset, bpm) for onset, bpm in sorted(bpm_at.items()))
