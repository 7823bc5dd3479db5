"""Reading jianpu text into a score."""

from collections.abc import Sequence
from itertools import groupby

from mused_engine.score.jianpu.bars import join_bars
from mused_engine.score.jianpu.document import Document, Row, VoiceId
from mused_engine.score.jianpu.draft import DraftBar
from mused_engine.score.jianpu.names import STROKE_NAMES
from mused_engine.score.jianpu.notes import LineBuilder
from mused_engine.score.jianpu.source import Source
from mused_engine.score.model import Instrument, Line, Part, Score
from mused_engine.score.reading import NoteId, Reading, check_score_size


def read_jianpu(text: str) -> Reading:
    """Offsets in spans, warnings and errors count the characters (code points) of `text`."""
    check_score_size(len(text))
    source = Source(text)
    document = Document(source)
    bars, tempos = join_bars(source, _columns(source, document))
    parts: list[Part] = []
    spans: dict[NoteId, tuple[int, int]] = {}
    for number, voice_ids in groupby(sorted(document.voices, key=lambda each: each.part), key=lambda each: each.part):
        lines: list[Line] = []
        for voice_id in voice_ids:
            builder = LineBuilder(source)
            for draft in document.voices[voice_id].barlines.bars:
                builder.add_bar(draft, bars[draft.index])
            part, line = len(parts), len(lines)
            spans.update({NoteId(part, line, index): span for index, span in enumerate(builder.spans)})
            lines.append(Line(tuple(builder.notes), voice_id.staff))
        instrument = document.instruments.get(number) or document.instruments.get(None) or likely_instrument(lines)
        parts.append(Part(tuple(lines), document.part_names.get(number, ""), instrument))
    title, *subtitles = document.titles or [""]
    score = Score(tuple(parts), bars, tempos, title, tuple(subtitles), tuple(document.credits), document.tempo_text)
    return Reading(score, source.warnings(), text, spans)


def _columns(source: Source, document: Document) -> list[list[DraftBar]]:
    """Numbers every voice's bars, and gathers those that sound together."""
    rows = [row for row in document.rows if row.bars]
    voices = {row.voice: document.voices[row.voice].barlines.bars for row in rows}
    systems = _systems(rows)
    is_level = len({len(bars) for bars in voices.values()}) == 1
    columns: list[list[DraftBar]] = []
    if not is_level and all(len({len(row.bars) for row in system}) == 1 for system in systems):
        for system in systems:  # a voice is silent in the systems that leave it out
            columns.extend(map(list, zip(*(row.bars for row in system), strict=True)))
    else:
        columns = [[] for _ in range(max(map(len, voices.values())))]
        for bars in voices.values():
            for column, draft in zip(columns, bars, strict=False):
                column.append(draft)
            if len(bars) < len(columns):
                cause = f"this voice ends here, but the piece has {len(columns)} bars."
                source.warn("jianpu_short_voice", cause, bars[-1].notes[-1].start, len(bars), bars=len(columns))
    for index, column in enumerate(columns):
        for draft in column:
            draft.index = index
    return columns


def _systems(rows: list[Row]) -> list[list[Row]]:
    """Runs of lines in which no voice comes twice."""
    systems: list[dict[VoiceId, Row]] = []
    for row in rows:
        if not systems or row.voice in systems[-1]:
            systems.append({})
        systems[-1][row.voice] = row
    return [list(system.values()) for system in systems]


def likely_instrument(lines: Sequence[Line]) -> Instrument:
    if any(mark in STROKE_NAMES for line in lines for note in line.notes for mark in note.marks):
        return "guzheng"
    return "piano" if any(line.staff > 1 for line in lines) else "voice"
