"""Writing a score as jianpu text that is pleasant to edit."""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from mused_engine.score.jianpu import names
from mused_engine.score.jianpu.line_writer import LineWriter, TypedBar
from mused_engine.score.jianpu.quoting import escaped, quoted, verse_line
from mused_engine.score.jianpu.reader import likely_instrument
from mused_engine.score.jianpu.settings import MAX_TEMPOS_IN_A_BAR, typed_metre
from mused_engine.score.model import (
    MAX_TYPED_BPM,
    OPENING_SIGNS,
    QUARTER,
    Bar,
    Line,
    Score,
    Tempo,
    never_empty,
)
from mused_engine.score.spelling import key_name

BARS_IN_A_LINE = 4
LINE_CHARACTERS = 88
"""What half a laptop's screen shows."""


class _Voice(NamedTuple):
    label: str
    introduction: str  # the part's name and instrument, said once
    bars: list[TypedBar]


class _Edges(NamedTuple):
    """What is typed before and after each bar's notes."""

    openings: list[str]
    closings: list[str]


def write_jianpu(score: Score) -> str:
    """The first voice carries the road map and every change of key, metre and tempo."""
    score = never_empty(score)
    voices = list(_voices(score))
    leading, plain = _leading_edges(score), _plain_edges(score.bars)
    widths = [max(len(" ".join(voice.bars[index].figures)) for voice in voices) for index in range(len(score.bars))]
    blocks = ["\n".join(_header(score))]
    for system in _systems(score.bars, widths):
        is_first = system.start == 0
        shown = [
            voice
            for voice in voices
            if is_first or voice is voices[0] or not all(voice.bars[index].is_silent for index in system)
        ]
        labels = [f"{voice.label}{voice.introduction * is_first}:" for voice in shown]
        rows = [_cells(voice, system, leading if voice is voices[0] else plain) for voice in shown]
        lines = []
        for voice, music in zip(
            shown, _aligned([[label, *row] for label, row in zip(labels, rows, strict=True)]), strict=True
        ):
            lines += [music, *_verses(voice.bars[system.start : system.stop])]
        blocks.append("\n".join(lines))
    is_one_line_each = all("\n" not in block for block in blocks[1:])
    return blocks[0] + "\n\n" + ("\n" if is_one_line_each else "\n\n").join(blocks[1:]) + "\n"


def _header(score: Score) -> Iterator[str]:
    if score.title or score.subtitles:
        yield from (f"B: {escaped(title)}" for title in (score.title, *score.subtitles))
    yield from (f"Z: {escaped(credit)}" for credit in score.credits)
    yield f"D: {key_name(score.bars[0].fifths)}"
    yield f"P: {typed_metre(score.bars[0].metre)}"
    tempo = [_bpm(tempo) for tempo in score.tempos if tempo.onset == 0][-1:]
    if words := score.tempo_text:
        tempo.append(words if all(word.isalpha() for word in words.split(" ")) else quoted(words))
    if tempo:
        yield "J: " + " ".join(tempo)


def _bpm(tempo: Tempo) -> str:
    return f"{min(max(tempo.bpm, 1), MAX_TYPED_BPM):g}"


def _voices(score: Score) -> Iterator[_Voice]:
    for number, part in enumerate(score.parts, 1):
        introduction = quoted(part.name) if part.name else ""
        if part.instrument != likely_instrument(part.lines):
            introduction += "&" + names.INSTRUMENT_NAMES[part.instrument][0]
        has_staves = any(line.staff > 1 for line in part.lines)
        on_staff: Counter[int] = Counter()
        for line in part.lines or (Line(()),):
            on_staff[line.staff] += 1
            label = f"Q{number}" if len(score.parts) > 1 or len(part.lines) > 1 else "Q"
            if has_staves:
                label += names.STAFF_NAMES.get(line.staff, (f"s{line.staff}",))[0].upper()
            if on_staff[line.staff] > 1:
                label += f".{on_staff[line.staff]}"
            yield _Voice(label, introduction, LineWriter(line, score.bars).bars)
            introduction = ""


def _plain_edges(bars: Sequence[Bar]) -> _Edges:
    closings = [":" * bool(bar.repeat_times) + names.BARLINE_NAMES[bar.barline][0] for bar in bars]
    return _Edges(["|:" * bar.repeat_start for bar in bars], closings)


def _leading_edges(score: Score) -> _Edges:
    bars = score.bars
    openings, closings = edges = _plain_edges(bars)
    for index, (bar, tempos) in enumerate(zip(bars, _tempo_changes(score), strict=True)):
        before = bars[max(index - 1, 0)]
        if bar.repeat_times not in (0, max(bar.endings, default=1) + 1):
            closings[index] += f"x{bar.repeat_times}" if closings[index].endswith("|") else f'"x{bar.repeat_times}"'
        opening = ""
        if bar.endings and not (index and _is_one_ending(before, bar)):
            opening += '["' + ".".join(map(str, bar.endings)) + '"'
        if bar.endings and not (index + 1 < len(bars) and _is_one_ending(bar, bars[index + 1])):
            closings[index] += "]"
        for sign in bar.signs:
            if sign in OPENING_SIGNS:
                opening += "&" + names.SIGN_NAMES[sign][0]
            else:
                closings[index] += "&" + names.SIGN_NAMES[sign][0]
        if bar.fifths != before.fifths:
            opening += f'"d:{key_name(bar.fifths)}"'
        if bar.metre != before.metre:
            opening += f'"p:{typed_metre(bar.metre)}"'
        if opening or tempos:
            openings[index] = (openings[index] or "|") + opening + tempos
    return edges


def _is_one_ending(bar: Bar, following: Bar) -> bool:
    return bar.endings == following.endings and not (
        bar.repeat_times or following.repeat_start or bar.barline == "final"
    )


def _tempo_changes(score: Score) -> list[str]:
    """For each bar. A sequencer's smooth curve with more steps than a bar may hold keeps evenly spaced ones."""
    onsets = [bar.onset for bar in score.bars]
    changes: list[list[str]] = [[] for _ in onsets]
    for tempo in score.tempos:
        if tempo.onset:
            index = bisect_right(onsets, tempo.onset) - 1
            quarters = Fraction(tempo.onset - onsets[index], QUARTER)
            changes[index].append(f'"j:{_bpm(tempo)}@{quarters}"' if quarters else f'"j:{_bpm(tempo)}"')
    return ["".join(steps[:: -1 - len(steps) // MAX_TEMPOS_IN_A_BAR][::-1]) for steps in changes]


def _systems(bars: Sequence[Bar], widths: list[int]) -> Iterator[range]:
    """A line ends with a section, after its few bars or when it is full. A pickup is not counted."""
    start = counted = width = 0
    for index, bar in enumerate(bars):
        before = bars[index - 1]
        after_section = (before.repeat_times or before.barline != "single") and counted > 1
        is_due = (counted >= BARS_IN_A_LINE or after_section) and not (bar.endings and before.endings)
        if index > start and (is_due or width + widths[index] > LINE_CHARACTERS):
            yield range(start, index)
            start, counted, width = index, 0, 0
        counted += index > start or bar.duration >= bar.metre.ticks
        width += widths[index] + len(" | ")
    yield range(start, len(bars))


def _cells(voice: _Voice, system: range, edges: _Edges) -> list[str]:
    """Barlines and bars by turns. Between two bars, one's closing and the other's opening share a stroke."""
    cells = [edges.openings[system.start]]
    for index in system:
        closing = edges.closings[index]
        opening = edges.openings[index + 1] if index + 1 in system else ""
        if closing in ("|", ":|") or not opening.startswith("|:"):
            barline = closing + opening[1:]
        else:
            barline = f"{closing} {opening}"
        cells += [" ".join(voice.bars[index].figures), barline]
    return cells


def _aligned(rows: list[list[str]]) -> list[str]:
    """The barlines of a system stand under each other, unless one cell is too wide for that to help."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        " ".join(
            cell.ljust(width * (width <= LINE_CHARACTERS)) for cell, width in zip(row, widths, strict=True) if width
        ).rstrip()
        for row in rows
    ]


def _verses(bars: list[TypedBar]) -> Iterator[str]:
    count = max((verse for bar in bars for under in bar.syllables for verse in under), default=0)
    for verse in range(1, count + 1):
        yield f"C: {verse_line([[under.get(verse) for under in bar.syllables] for bar in bars])}".rstrip()
