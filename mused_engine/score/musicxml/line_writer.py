"""One line of a part as MusicXML notes, with all that hangs on them."""

from functools import lru_cache

from mused_engine.score.model import Bar, Line, Mark, Note, Tone
from mused_engine.score.musicxml.engraving import Glyph
from mused_engine.score.musicxml.markup import direction, element
from mused_engine.score.musicxml.vocabulary import DYNAMICS, GUZHENG_NAMES, HAIRPIN_WORDS, NOTATIONS, TYPE_TICKS
from mused_engine.score.spelling import letter_of

_TYPE_NAMES = {ticks: name for name, ticks in TYPE_TICKS.items()}
_ACCIDENTALS = {
    -2: "flat-flat",
    -1.5: "three-quarters-flat",
    -1: "flat",
    -0.5: "quarter-flat",
    0: "natural",
    0.5: "quarter-sharp",
    1: "sharp",
    1.5: "three-quarters-sharp",
    2: "double-sharp",
}
_MARKS = {
    **{mark: f"<{group}><{tag}/></{group}>" for mark, (group, tag) in NOTATIONS.items()},
    **{mark: f"<technical><fingering>{name}</fingering></technical>" for mark, name in GUZHENG_NAMES.items()},
    Mark.TREMOLO: '<ornaments><tremolo type="single">3</tremolo></ornaments>',
    Mark.FERMATA: "<fermata/>",
    Mark.ARPEGGIO: "<arpeggiate/>",
}
_SYLLABIC = (("single", "begin"), ("end", "middle"))  # by whether a hyphen comes before, and after
_UNPITCHED = "<unpitched><display-step>B</display-step><display-octave>4</display-octave></unpitched>"
_SPANNER_NUMBERS = 16
"""MusicXML tells this many slurs or hairpins apart."""


class LineWriter:
    """Writes a line bar by bar, remembering the slurs, hairpins, tuplets and words that are still open."""

    def __init__(self, line: Line, index: int, division_ticks: int, *, fills_gaps: bool) -> None:
        self._index = index
        self._division_ticks = division_ticks
        self._fills_gaps = fills_gaps
        self._voice, self._staff = f"<voice>{index + 1}</voice>", f"<staff>{line.staff}</staff>"
        self._closed_hairpins = _closed_hairpins(line)
        self._open_slurs = self._hairpins = 0
        self._in_tuplet = False
        self._hyphens: dict[int, bool] = {}

    def write(self, glyphs: list[Glyph], bar: Bar) -> str:
        """The line from the start of the bar to its end."""
        xml, now = [], bar.onset
        for glyph in glyphs:
            if glyph.onset > now:
                xml.append(self._gap(glyph.onset - now))
            now = max(now, glyph.onset + glyph.value.duration)
            if glyph.is_first and (glyph.note.marks or glyph.note.text):
                before, after = self._directions(glyph.note)
                xml += (before, self._chord(glyph, bar), after)
            else:
                xml.append(self._chord(glyph, bar))
        if now < bar.end:
            xml.append(self._gap(bar.end - now))
        return "".join(xml)

    def _gap(self, ticks: int) -> str:
        """Engravers take a bar's length from its notes, so one line of each staff has unseen rests."""
        content = f"<duration>{ticks // self._division_ticks}</duration>{self._voice}{self._staff}"
        if self._fills_gaps:
            return f'<note print-object="no"><rest/>{content}</note>'
        return f"<forward>{content}</forward>"

    def _chord(self, glyph: Glyph, bar: Bar) -> str:
        note, value = glyph.note, glyph.value
        duration = f"<duration>{value.duration // self._division_ticks}</duration>" if value.duration else ""
        kind = f"{self._voice}<type>{_TYPE_NAMES[value.base]}</type>{'<dot/>' * value.dots}"
        drawing = self._staff
        if glyph.stem and (note.tones or note.unpitched):
            drawing = f"<stem>{glyph.stem}</stem>{drawing}"
        if note.tuplet and note.duration:
            ratio = (
                f"<actual-notes>{note.tuplet.actual}</actual-notes><normal-notes>{note.tuplet.normal}</normal-notes>"
            )
            drawing = f"<time-modification>{ratio}</time-modification>{drawing}"
        grace = ""
        if not note.duration:
            grace = '<grace steal-time-previous="25"/>' if note.grace == "after" else '<grace slash="yes"/>'
        beams, notations = _beams(glyph.beams), self._notations(glyph)
        lyrics = self._lyrics(note) if note.lyrics and glyph.is_first else ""
        if not note.tones:
            head = _UNPITCHED if note.unpitched and glyph.is_first else "<rest/>"
            if not note.unpitched and value.duration == bar.duration == bar.metre.ticks:
                head, kind = '<rest measure="yes"/>', self._voice
            return f"<note>{grace}{head}{duration}{kind}{drawing}{beams}{_wrapped(notations)}{lyrics}</note>"
        xml = chord = ""
        for tone in note.tones:
            ties = accidental = ""
            for end, is_tied in (("stop", tone.pitch in glyph.held), ("start", tone.tied or not glyph.is_last)):
                if is_tied:
                    ties += f'<tie type="{end}"/>'
                    notations += f'<tied type="{end}"/>'
            if tone.pitch in glyph.accidentals and tone.alter in _ACCIDENTALS:
                accidental = f"<accidental>{_ACCIDENTALS[tone.alter]}</accidental>"
            if tone.finger is not None and glyph.is_first:
                notations += f"<technical><fingering>{tone.finger}</fingering></technical>"
            xml += f"<note>{grace}{chord}{_pitch(tone)}{duration}{ties}{kind}{accidental}{drawing}{beams}"
            xml += f"{_wrapped(notations)}{lyrics}</note>"
            chord, beams, lyrics = "<chord/>", "", ""
            notations = _MARKS[Mark.ARPEGGIO] if glyph.is_first and Mark.ARPEGGIO in note.marks else ""
        return xml

    def _notations(self, glyph: Glyph) -> str:
        note, xml = glyph.note, ""
        if note.tuplet and note.duration:
            if not self._in_tuplet:
                xml += f'<tuplet type="start" bracket="{"no" if glyph.beams else "yes"}"/>'
            if glyph.closes_tuplet:
                xml += '<tuplet type="stop"/>'
            self._in_tuplet = not glyph.closes_tuplet
        # A note that ends one slur and starts the next does both on one glyph, or the two would cross.
        if note.slurs_closed and (glyph.is_first if note.slurs_opened else glyph.is_last):
            for _ in range(min(note.slurs_closed, self._open_slurs)):
                self._open_slurs -= 1
                xml += f'<slur type="stop" number="{self._number(self._open_slurs)}"/>'
        if glyph.is_first:
            for _ in range(note.slurs_opened):
                xml += f'<slur type="start" number="{self._number(self._open_slurs)}"/>'
                self._open_slurs += 1
            for mark in note.marks:
                xml += _MARKS.get(mark, "")
        return xml

    def _lyrics(self, note: Note) -> str:
        xml = ""
        for syllable in note.lyrics:
            syllabic = _SYLLABIC[self._hyphens.get(syllable.verse, False)][syllable.hyphen]
            self._hyphens[syllable.verse] = syllable.hyphen
            text = element("text", syllable.text)
            xml += f'<lyric number="{syllable.verse}"><syllabic>{syllabic}</syllabic>{text}</lyric>'
        return xml

    def _directions(self, note: Note) -> tuple[str, str]:
        """What comes before a note, and what after: a hairpin ends when its last note does."""
        place = self._voice + self._staff
        before = direction(element("words", note.text), after=place) if note.text else ""
        side = "above" if self._hyphens or note.lyrics else "below"  # clear of the words
        ending = self._hairpins
        for mark in note.marks:
            if mark in DYNAMICS:
                before += direction(f"<dynamics><{mark}/></dynamics>", placement=side, after=place)
            elif mark in HAIRPIN_WORDS and id(note) in self._closed_hairpins:
                self._hairpins += 1
                wedge = f'<wedge type="{mark}" number="{self._number(self._hairpins % 2)}"/>'
                before += direction(wedge, placement=side, after=place)
            elif mark in HAIRPIN_WORDS:
                words = element("words", HAIRPIN_WORDS[mark], ' font-style="italic"')
                before += direction(words, placement=side, after=place)
        if Mark.HAIRPIN_END not in note.marks:
            return before, ""
        stop = f'<wedge type="stop" number="{self._number(ending % 2)}"/>'
        return before, direction(stop, placement=side, after=place)

    def _number(self, depth: int) -> int:
        return (3 * self._index + depth) % _SPANNER_NUMBERS + 1


def _closed_hairpins(line: Line) -> set[int]:
    """The `id` of each note that opens a hairpin with an end. Others are written as words, which need none."""
    closed, opener = set(), None
    for note in line.notes:
        if opener and Mark.HAIRPIN_END in note.marks:
            closed.add(id(opener))
            opener = None
        if Mark.CRESCENDO in note.marks or Mark.DIMINUENDO in note.marks:
            opener = note
    return closed


def _wrapped(notations: str) -> str:
    return notations and f"<notations>{notations}</notations>"


@lru_cache(maxsize=1024)
def _beams(beams: tuple[str, ...]) -> str:
    return "".join(f'<beam number="{level}">{kind}</beam>' for level, kind in enumerate(beams, 1))


@lru_cache(maxsize=1024)
def _pitch(tone: Tone) -> str:
    step, alter, octave = letter_of(tone)
    alteration = f"<alter>{round(alter, 4):g}</alter>" if alter else ""
    return f"<pitch><step>{step}</step>{alteration}<octave>{octave}</octave></pitch>"
