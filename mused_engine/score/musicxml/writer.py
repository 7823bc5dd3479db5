"""Writing a score as partwise MusicXML, at sounding pitch."""

from bisect import bisect_right
from math import gcd

from mused_engine.score.model import QUARTER, Bar, Part, Score, Sign, Tempo, never_empty
from mused_engine.score.musicxml.engraving import clef_of, engrave
from mused_engine.score.musicxml.line_writer import LineWriter
from mused_engine.score.musicxml.markup import direction, element
from mused_engine.score.musicxml.vocabulary import BAR_STYLES
from mused_engine.score.note_values import beat_ticks

_PROLOGUE = (
    '<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE score-partwise PUBLIC "-//Recordare//DTD MusicXML 4.0 '
    'Partwise//EN" "http://www.musicxml.org/dtds/partwise.dtd">\n<score-partwise version="4.0">\n'
)
_INSTRUMENTS = {"voice": ("Voice", 54), "piano": ("Piano", 1), "guzheng": ("Guzheng", 108)}  # General MIDI, from 1
_OPENING_SIGNS = {
    Sign.SEGNO: direction("<segno/>", after='<sound segno="segno"/>'),
    Sign.CODA: direction("<coda/>", after='<sound coda="coda"/>'),
}
_CLOSING_SIGNS = {
    Sign.TO_CODA: ("To Coda", 'tocoda="coda"'),
    Sign.FINE: ("Fine", 'fine="yes"'),
    Sign.DA_CAPO: ("D.C.", 'dacapo="yes"'),
    Sign.DAL_SEGNO: ("D.S.", 'dalsegno="segno"'),
}


def write_musicxml(score: Score) -> bytes:
    """Line `l` (from 0) of a part is always `<voice>` l+1, so the page can map drawn notes back to the score's."""
    score = never_empty(score)
    xml = [_PROLOGUE, _heading(score), "<part-list>"]
    xml += (_listed(part, number) for number, part in enumerate(score.parts, 1))
    xml.append("</part-list>\n")
    for number, part in enumerate(score.parts, 1):
        xml += (f'<part id="P{number}">\n', *_measures(score, part, is_top=number == 1), "</part>\n")
    return "".join((*xml, "</score-partwise>\n")).encode()


def _heading(score: Score) -> str:
    """Engravers differ in which they show, the metadata or the printed credits, so both are written."""
    xml = f"<work>{element('work-title', score.title)}</work>" if score.title else ""
    if score.title and score.subtitles:
        xml += element("movement-title", " ".join(score.subtitles))
    creator = element("creator", "\n".join(score.credits), ' type="composer"') if score.credits else ""
    xml += f"<identification>{creator}<encoding><software>MusEd</software></encoding></identification>\n"
    for kind, texts in (("title", (score.title,)), ("subtitle", score.subtitles), ("composer", score.credits)):
        if text := "\n".join(texts):
            words = element("credit-words", text, f' justify="{"right" if kind == "composer" else "center"}"')
            xml += f'<credit page="1"><credit-type>{kind}</credit-type>{words}</credit>\n'
    return xml


def _listed(part: Part, number: int) -> str:
    name, program = _INSTRUMENTS[part.instrument]
    return (
        f'<score-part id="P{number}">{element("part-name", part.name)}'
        f'<score-instrument id="I{number}"><instrument-name>{name}</instrument-name></score-instrument>'
        f'<midi-instrument id="I{number}"><midi-program>{program}</midi-program></midi-instrument></score-part>'
    )


def _measures(score: Score, part: Part, *, is_top: bool) -> list[str]:
    bars, engraved = score.bars, engrave(part, score.bars)
    glyphs = (glyph for line in engraved for in_bar in line for glyph in in_bar)
    times = (*(glyph.onset + glyph.value.duration for glyph in glyphs), *(bar.duration for bar in bars))
    onsets = (note.onset for line in part.lines for note in line.notes)
    division_ticks = gcd(QUARTER, *times, *onsets, *(tempo.onset for tempo in score.tempos))
    first_lines = {line.staff: index for index, line in reversed(list(enumerate(part.lines)))}.values()
    writers = [
        LineWriter(line, index, division_ticks, fills_gaps=index in first_lines)
        for index, line in enumerate(part.lines)
    ]
    openings, closings = _directions(score, division_ticks) if is_top else ({}, {})
    measures = []
    for index, bar in enumerate(bars):
        length = f"<duration>{bar.duration // division_ticks}</duration>"
        voices = (
            writer.write(line[index], bar)
            for place, (writer, line) in enumerate(zip(writers, engraved, strict=True))
            if line[index] or place in first_lines
        )
        notes = f"<backup>{length}</backup>".join(voices) or f"<forward>{length}</forward>"
        pickup = ' implicit="yes"' if not index and bar.duration < bar.metre.ticks else ""
        before, after = bars[index - 1] if index else None, bars[index + 1] if index + 1 < len(bars) else None
        measures.append(
            f'<measure number="{index + 1}"{pickup}>{_left_barline(bar, before)}'
            f"{_attributes(bar, before, part, division_ticks)}{openings.get(index, '')}{notes}"
            f"{closings.get(index, '')}{_right_barline(bar, after)}</measure>\n"
        )
    return measures


def _attributes(bar: Bar, before: Bar | None, part: Part, division_ticks: int) -> str:
    xml = "" if before else f"<divisions>{QUARTER // division_ticks}</divisions>"
    if not before or before.fifths != bar.fifths:
        xml += f"<key><fifths>{bar.fifths}</fifths></key>"
    if not before or before.metre != bar.metre:
        xml += f"<time><beats>{bar.metre.beats}</beats><beat-type>{bar.metre.unit}</beat-type></time>"
    if not before:
        staves = max((line.staff for line in part.lines), default=1)
        xml += f"<staves>{staves}</staves>"
        xml += "".join(f'<clef number="{staff}">{clef_of(part, staff)}</clef>' for staff in range(1, staves + 1))
    return xml and f"<attributes>{xml}</attributes>"


def _directions(score: Score, division_ticks: int) -> tuple[dict[int, str], dict[int, str]]:
    """The tempos and road-map signs over the top part, by bar: those at its start, and those at its end."""
    openings, closings = dict.fromkeys(range(len(score.bars)), ""), dict.fromkeys(range(len(score.bars)), "")
    if score.tempo_text:
        openings[0] = direction(element("words", score.tempo_text, ' font-weight="bold"'))
    onsets = [bar.onset for bar in score.bars]
    for tempo in score.tempos if onsets else ():
        index = bisect_right(onsets, tempo.onset) - 1
        openings[index] += _metronome(tempo, score.bars[index], division_ticks)
    signs = {sign for bar in score.bars for sign in bar.signs}
    goal = " al Coda" if Sign.CODA in signs else " al Fine" if Sign.FINE in signs else ""
    for index, bar in enumerate(score.bars):
        for sign in bar.signs:
            if sign in _OPENING_SIGNS:
                openings[index] += _OPENING_SIGNS[sign]
            else:
                words, sound = _CLOSING_SIGNS[sign]
                words += goal if sign in (Sign.DA_CAPO, Sign.DAL_SEGNO) else ""
                closings[index] += direction(element("words", words, ' justify="right"'), after=f"<sound {sound}/>")
    return openings, closings


def _metronome(tempo: Tempo, bar: Bar, division_ticks: int) -> str:
    is_dotted = beat_ticks(bar.metre) == 3 * QUARTER // 2 and tempo.bpm % 1.5 == 0
    dot, per_minute = ("<beat-unit-dot/>", tempo.bpm / 1.5) if is_dotted else ("", tempo.bpm)
    mark = f"<metronome><beat-unit>quarter</beat-unit>{dot}<per-minute>{round(per_minute)}</per-minute></metronome>"
    divisions = (tempo.onset - bar.onset) // division_ticks
    offset = f'<offset sound="yes">{divisions}</offset>' if divisions else ""
    return direction(mark, after=f'{offset}<sound tempo="{tempo.bpm:.10g}"/>')


def _share_bracket(bar: Bar | None, following: Bar | None) -> bool:
    return bool(bar and following and bar.endings == following.endings and not bar.repeat_times)


def _ending(bar: Bar, kind: str) -> str:
    label = " ".join(f"{number}." for number in bar.endings) if kind == "start" else ""
    return f'<ending number="{", ".join(map(str, bar.endings))}" type="{kind}">{label}</ending>'


def _left_barline(bar: Bar, before: Bar | None) -> str:
    xml = _ending(bar, "start") if bar.endings and not _share_bracket(before, bar) else ""
    if bar.repeat_start:
        xml = f'<bar-style>heavy-light</bar-style>{xml}<repeat direction="forward"/>'
    return xml and f'<barline location="left">{xml}</barline>'


def _right_barline(bar: Bar, after: Bar | None) -> str:
    style = BAR_STYLES.get("final" if bar.repeat_times else bar.barline)
    xml = f"<bar-style>{style}</bar-style>" if style else ""
    if bar.endings and not _share_bracket(bar, after):
        xml += _ending(bar, "stop" if bar.repeat_times else "discontinue")
    if bar.repeat_times:
        times = "" if bar.repeat_times == 2 else f' times="{bar.repeat_times}"'
        xml += f'<repeat direction="backward"{times}/>'
    return xml and f'<barline location="right">{xml}</barline>'
