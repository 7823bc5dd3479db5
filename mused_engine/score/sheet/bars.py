"""The rows and bars of a sheet."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise

from mused_engine.score.model import QUARTER, Bar, Line, Score
from mused_engine.score.note_values import beat_ticks
from mused_engine.score.sheet.figures import DOTTED_QUARTER
from mused_engine.score.sheet.notes import beats_of, write_line
from mused_engine.score.sheet.structs import Sheet, SheetBar, SheetEnding, SheetRow, SheetTempo
from mused_engine.score.spelling import key_name

_SHORTEST_TEMPO = 2 * QUARTER
"""A tempo that holds for less is a step of a MIDI file's rubato, which no engraver would print."""
_USUAL_REPEAT_TIMES = 2


def sheet_of(score: Score) -> Sheet:
    rows = list(_rows(score))
    leads = pickup_leads(score.bars)
    lines = [write_line(line.notes, score.bars, leads) for _, line in rows]
    tempos = _tempos(score)
    bars = []
    for index, (bar, *cells) in enumerate(zip(score.bars, *lines, strict=True)):
        before = score.bars[index - 1] if index else None
        bars.append(
            SheetBar(
                beats_of(bar.onset),
                tuple([first for first, _ in cells]),
                beats_of(bar.duration),
                tuple([notes for _, notes in cells]),
                key=None if before and before.fifths == bar.fifths else key_name(bar.fifths),
                metre=None if before and before.metre == bar.metre else (bar.metre.beats, bar.metre.unit),
                tempos=tuple(tempos.get(index, ())),
                repeat_start=bar.repeat_start,
                repeat_end=bar.repeat_times > 0,
                repeat_times=bar.repeat_times if bar.repeat_times > _USUAL_REPEAT_TIMES and not bar.endings else 0,
                ending=_ending(bar, before) if bar.endings else None,
                signs=bar.signs,
                barline=bar.barline,
            )
        )
    header = score.title, score.subtitles, score.credits, score.tempo_text
    return Sheet(tuple(row for row, _ in rows), tuple(bars), *header)


def _rows(score: Score) -> Iterator[tuple[SheetRow, Line]]:
    for number, part in enumerate(score.parts):
        braced = part.instrument != "voice" and len({line.staff for line in part.lines}) > 1
        staff = None
        for index, line in sorted(enumerate(part.lines), key=lambda entry: entry[1].staff):
            verses = max((syllable.verse for note in line.notes for syllable in note.lyrics), default=0)
            yield SheetRow(f"{number}.{index}", number, part.name, braced, line.staff == staff, verses), line
            staff = line.staff


def pickup_leads(bars: Sequence[Bar]) -> list[int]:
    """The ticks missing before each pickup: the piece's first bar, or the second half of a bar cut by a repeat."""
    leads = [max(0, bar.metre.ticks - bar.duration) if len(bars) > 1 else 0 for bar in bars[:1]]
    for before, bar in pairwise(bars):
        leads.append(before.duration if before.duration + bar.duration == bar.metre.ticks else 0)
    return leads


def _ending(bar: Bar, before: Bar | None) -> SheetEnding:
    goes_on = before is not None and before.endings == bar.endings and not before.repeat_times
    return SheetEnding("" if goes_on else " ".join(f"{number}." for number in bar.endings), bar.repeat_times > 0)


def _tempos(score: Score) -> dict[int, list[SheetTempo]]:
    """By bar index."""
    by_bar: defaultdict[int, list[SheetTempo]] = defaultdict(list)
    shown_bpm = None
    for tempo, following in zip(score.tempos, [*score.tempos[1:], None], strict=False):
        is_passing = following and tempo.onset and following.onset - tempo.onset < _SHORTEST_TEMPO
        if is_passing or round(tempo.bpm) == shown_bpm or not score.bars or tempo.onset >= score.bars[-1].end:
            continue
        index = bisect_right(score.bars, tempo.onset, key=lambda bar: bar.onset) - 1
        bar, shown_bpm = score.bars[index], round(tempo.bpm)
        dotted = beat_ticks(bar.metre) == DOTTED_QUARTER and round(2 * tempo.bpm) % 3 == 0
        per_minute = round(tempo.bpm * QUARTER / DOTTED_QUARTER) if dotted else shown_bpm
        by_bar[index].append(SheetTempo(beats_of(tempo.onset - bar.onset), per_minute, dotted))
    return by_bar
