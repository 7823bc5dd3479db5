"""Joining the voices' bars into those of the piece, in the order that the header's P: gives."""

import re
from itertools import pairwise, zip_longest

from msgspec.structs import replace

from mused_engine.score.abc.draft import DraftBar, Log, excerpt
from mused_engine.score.jianpu.bars import partial_bars
from mused_engine.score.model import QUARTER, Bar, Line, Metre, Note, Tempo

Column = tuple[DraftBar | None, ...]
"""One bar as each voice has it, or None for a voice that has ended."""

_MAX_ORDER = 200
_REPEATED = re.compile(r"([A-Z])([0-9]{1,2})|\(([A-Z]*)\)([0-9]{0,2})")


def columns_of(voices: list[list[DraftBar]], order: str, log: Log) -> list[Column]:
    log.spend((len(voices) - 1) * max(map(len, voices)) // 4)
    columns: list[Column] = list(zip_longest(*voices))
    leads = [_merged(column) for column in columns] if len(voices) > 1 else voices[0]
    starts = [index for index, bar in enumerate(leads) if bar.section]
    spans = {leads[start].section: (start, stop) for start, stop in pairwise([*starts, len(leads)])}
    played = _spelt_out(order)
    if not played or played == "".join(spans):
        return columns
    if len(spans) < len(starts) or set(played) != set(spans):
        if starts:
            order = excerpt(order)
            cause = f"the order “{order}” does not fit the tune's parts, so they are played as written."
            log.warn("abc_part_order", cause, order=order)
        return columns
    ordered = columns[: starts[0]]
    for label in played:
        section = columns[slice(*spans[label])]
        log.spend(sum(1 + len(layer) for column in section for bar in column if bar for layer in bar.layers))
        ordered += section
    return ordered


def _spelt_out(order: str) -> str:
    """`A(BC)2` as `ABCBC`. Empty for words, which some tunes put in this field."""
    order, changes = order.replace(".", "").replace(" ", ""), 1
    while changes and len(order) <= _MAX_ORDER:
        order, changes = _REPEATED.subn(lambda m: (m[1] or m[3]) * int(m[2] or m[4] or 1), order, count=1)
    return order if re.fullmatch(f"[A-Z]{{1,{_MAX_ORDER}}}", order) else ""


def _merged(column: Column) -> DraftBar:
    """The first voice's bar, with the road map of them all."""
    first, *others = bars = [bar for bar in column if bar]
    if not others:
        return first
    return replace(
        first,
        repeat_start=any(bar.repeat_start for bar in bars),
        repeat_end=any(bar.repeat_end for bar in bars),
        endings=max(bar.endings for bar in bars),
        signs=tuple(dict.fromkeys(sign for bar in bars for sign in bar.signs)),
        section=max(bar.section for bar in bars),
    )


def join_bars(columns: list[Column], log: Log) -> list[Bar]:
    drafts = [_merged(column) for column in columns]
    endings, starts = _endings(drafts), _repeat_starts(drafts)
    bars: list[Bar] = []
    onset = 0
    for index, (draft, column) in enumerate(zip(drafts, columns, strict=True)):
        duration = max([bar.ticks for bar in column if bar])
        passes = endings[index]
        has_later_ending = index + 1 < len(drafts) and bool(drafts[index + 1].endings)
        times = max(2, max(passes, default=1) + has_later_ending) if draft.repeat_end else 0
        metre = draft.metre or Metre()
        bars.append(
            Bar(onset, duration, metre, draft.fifths, index in starts, times, passes, draft.signs, draft.barline)
        )
        onset += duration
    log.spend(len(bars) * max(0, max(bar.repeat_times for bar in bars) - 2) // 4)  # for unfolding them
    excused = partial_bars(bars) | {len(bars) - 1}
    for index, (bar, draft) in enumerate(zip(bars, drafts, strict=True)):
        if draft.metre and bar.duration != bar.metre.ticks and (index not in excused or bar.duration > bar.metre.ticks):
            log.line = draft.line
            found, due = round(bar.duration / QUARTER, 3), round(bar.metre.ticks / QUARTER, 3)
            cause = f"bar {index + 1} has {found:g} quarter notes instead of {due:g}."
            log.warn("abc_bar_length", cause, bar=index + 1, found=found, expected=due)
    return bars


def _endings(drafts: list[DraftBar]) -> list[tuple[int, ...]]:
    """A bracket runs to the end of its section, but the last of a set is no longer than the one before."""
    endings: list[tuple[int, ...]] = [()] * len(drafts)
    before = range(0)
    for start in (index for index, draft in enumerate(drafts) if draft.endings):
        stop = start + 1
        while stop < len(drafts) and not _is_break(drafts[stop - 1], drafts[stop]):
            stop += 1
        if (
            before
            and before.stop == start
            and not (stop < len(drafts) and drafts[stop].endings[:1] > drafts[start].endings)
        ):
            stop = min(stop, start + len(before))
        before = range(start, stop)
        endings[start:stop] = [drafts[start].endings] * len(before)
    return endings


def _is_break(bar: DraftBar, following: DraftBar) -> bool:
    ends = bar.repeat_end or bar.barline in ("double", "final")
    return ends or following.repeat_start or bool(following.endings or following.section)


def _repeat_starts(drafts: list[DraftBar]) -> set[int]:
    """A `:|` with no `|:` goes back to the last double bar or part, which a score must mark."""
    starts = {index for index, draft in enumerate(drafts) if draft.repeat_start}
    section, is_open = 0, False
    for index, draft in enumerate(drafts):
        if draft.repeat_start or (
            not is_open and index and (draft.section or drafts[index - 1].barline in ("double", "final"))
        ):
            section, is_open = 0 if draft.endings[:1] > (1,) else index, draft.repeat_start
        if draft.repeat_end:
            if section:
                starts.add(section)
            section, is_open = 0, False
    return starts


def lines_of(voice: int, columns: list[Column], bars: list[Bar], tempos: dict[int, Tempo]) -> tuple[Line, ...]:
    """Adds the voice's changes of tempo to `tempos`."""
    lines: list[list[Note]] = [[]]
    for column, bar in zip(columns, bars, strict=True):
        draft = column[voice]
        for index, layer in enumerate(draft.layers if draft else ()):
            if index == len(lines):
                lines.append([])
            notes, onset = lines[index], bar.onset
            for note in layer:
                if note.bpm:
                    tempos[onset] = Tempo(onset, note.bpm)
                if not note.hidden:
                    notes.append(note.placed(onset, note.ticks, note.tones))
                onset += note.ticks
            _end_with_main_note(notes)
    return tuple(Line(tuple(notes)) for notes in lines)


def _end_with_main_note(notes: list[Note]) -> None:
    """Grace notes just before a barline come after the bar's last note."""
    main = len(notes) - 1
    while main >= 0 and notes[main].grace == "before":
        main -= 1
    if main + 1 < len(notes):
        notes[main + 1 :] = [
            replace(note, grace="after", onset=notes[main].onset) for note in notes[main + 1 :] if main >= 0
        ]
