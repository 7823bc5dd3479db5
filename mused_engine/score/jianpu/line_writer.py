"""Typing the notes of one line, while keeping track of what the reader will have in force."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from mused_engine.score.jianpu import names
from mused_engine.score.jianpu.arcs import MAX_OPEN_ARCS, SLUR, TUPLET, Arc, take_arc, usual_ratio
from mused_engine.score.jianpu.figures import Figure, figures_of, length_signs
from mused_engine.score.jianpu.quoting import MAX_VERSE_LINES, on_its_note, quoted
from mused_engine.score.model import Bar, Line, Note, Syllable, Tone
from mused_engine.score.spelling import degree_of

_MARK_SIGNS = {mark: "&" + spellings[0] for mark, spellings in names.MARK_NAMES.items()} | {
    mark: sign for sign, mark in names.HAIRPINS.items()
}
_MAX_OPEN_SLURS = MAX_OPEN_ARCS - 3
"""Leaves room for a tuplet and two ties. Only slurs that never close pile up so high."""


@dataclass
class TypedBar:
    figures: list[str] = field(default_factory=list)
    syllables: list[dict[int, Syllable]] = field(default_factory=list)  # for each figure, by verse
    is_silent: bool = True


class LineWriter:
    def __init__(self, line: Line, bars: Sequence[Bar]) -> None:
        self.bars = [TypedBar() for _ in bars]
        self._keys = [bar.fifths for bar in bars]
        self._figures = list(figures_of(line, bars))
        self._arcs: list[Arc] = []
        self._typed_notes = 0
        self._fifths = 0
        self._in_bar: dict[tuple[int, int], int] = {}  # accidentals, by degree and octave
        self._tied_over: dict[tuple[int, int], int] = {}
        self._tuplet_end = -1
        self._is_under_tie = False
        for index, figure in enumerate(self._figures):
            bar = self.bars[figure.bar]
            if not bar.figures:
                self._in_bar, self._fifths = {}, self._keys[figure.bar]
            under = {each.verse: each for each in figure.note.lyrics if 0 < each.verse <= MAX_VERSE_LINES}
            bar.figures.append(self._figure(index, under))
            bar.syllables.append(under)
            bar.is_silent &= figure.hidden and not figure.graces

    def _figure(self, index: int, under: dict[int, Syllable]) -> str:
        figure = self._figures[index]
        note = figure.note
        following = self._figures[index + 1] if index + 1 < len(self._figures) else None
        opens_tie = following is not None and self._can_bracket_tie(figure, following)
        # Accidentals go in the order of sound, and brackets in the order of typing.
        before = [(grace, self._digits(grace)) for grace in figure.graces if grace.grace != "after"]
        digits = str(names.HIDDEN_REST) if figure.hidden else ""
        digits = self._digits(note, with_ties=not opens_tie, instead=digits)
        after = [(grace, self._digits(grace)) for grace in figure.graces if grace.grace == "after"]

        looks_tied = following is not None and self._places(figure) == self._places(following)
        typed = self._open_tuplet(index) + self._open_slurs(note, SLUR if looks_tied else "")
        typed += self._open("") if opens_tie else ""
        self._typed_notes += 1
        length, dashes = length_signs(figure.written_ticks)
        typed += digits + length + _signs(note, under) + self._graces("[", before) + self._graces("[h", after) + dashes
        typed += self._close(SLUR) if self._is_under_tie else ""
        self._is_under_tie = opens_tie
        typed += self._close(TUPLET) if index == self._tuplet_end else ""
        return typed + "".join(self._close(SLUR) for _ in range(note.slurs_closed))

    def _can_bracket_tie(self, figure: Figure, following: Figure) -> bool:
        """番茄简谱's `(5 5)`, wherever no other bracket or sign could be taken for part of it."""
        tones, next_tones = figure.note.tones, following.note.tones
        if not (len(tones) == len(next_tones) == 1 and tones[0].tied):
            return False
        is_same = (tones[0].pitch, tones[0].alter) == (next_tones[0].pitch, next_tones[0].alter)
        is_clear = not (figure.graces or following.graces or figure.note.slurs_closed)
        return is_same and is_clear and self._keys[figure.bar] == self._keys[following.bar]

    def _places(self, figure: Figure) -> list[tuple[int, int]]:
        degrees = (degree_of(tone, self._keys[figure.bar]) for tone in figure.note.tones)
        return [(degree.number, degree.octave) for degree in degrees]

    def _digits(self, note: Note, *, with_ties: bool = True, instead: str = "") -> str:
        in_force = self._in_bar | self._tied_over
        if note.duration or instead:
            self._tied_over = {}
        heads = [
            self._head(tone, in_force, is_grace=not note.duration) + "_" * (tone.tied and with_ties)
            for tone in note.tones
        ]
        if len(heads) > 1:
            return "[" + " ".join(head + _finger(tone) for head, tone in zip(heads, note.tones, strict=True)) + "]"
        return heads[0] if heads else instead or str(names.UNPITCHED if note.unpitched else names.REST)

    def _head(self, tone: Tone, in_force: dict[tuple[int, int], int], *, is_grace: bool) -> str:
        number, semitones, octave = degree_of(tone, self._fifths)
        place, accidental = (number, octave), int(round(semitones, 5))
        typed = str(number) + "'" * octave + "," * -octave
        if accidental != in_force.get(place, 0):
            self._in_bar[place] = accidental
            typed += names.ACCIDENTAL_NAMES[(accidental > 0) - (accidental < 0)][0] * (abs(accidental) or 1)
        if tone.tied and accidental and not is_grace:
            self._tied_over[place] = accidental
        cents = round(100 * (semitones - accidental), 3)
        return f"{typed}{{{cents:+g}}}" if cents else typed

    def _graces(self, opening: str, graces: list[tuple[Note, str]]) -> str:
        typed = []
        for note, digits in graces:
            slurs = self._open_slurs(note, "")
            self._typed_notes += 1
            typed.append(
                slurs + digits + _signs(note, {}) + "".join(self._close(SLUR) for _ in range(note.slurs_closed))
            )
        return opening + " ".join(typed) + "]" if typed else ""

    def _open_tuplet(self, index: int) -> str:
        tuplet = self._figures[index].note.tuplet
        if not tuplet or index <= self._tuplet_end:
            return ""
        ratio, end = (tuplet.actual, tuplet.normal), index + 1
        while end < len(self._figures) and (later := self._figures[end].note.tuplet):
            if later.first or (later.actual, later.normal) != ratio:
                break
            end += 1
        self._tuplet_end = end - 1
        is_usual = usual_ratio([figure.written_ticks for figure in self._figures[index:end]]) == ratio
        return self._open(TUPLET) + ("" if is_usual else f"{tuplet.actual}:{tuplet.normal} ")

    def _open_slurs(self, note: Note, kind: str) -> str:
        return "".join(self._open(kind) for _ in range(min(note.slurs_opened, _MAX_OPEN_SLURS - len(self._arcs))))

    def _open(self, kind: str) -> str:
        self._arcs.append(Arc(0, 0, kind, self._typed_notes))
        return "(" + kind

    def _close(self, kind: str) -> str:
        last = self._typed_notes - 1
        taken_unasked = take_arc(self._arcs.copy(), "", last)
        return ")" if take_arc(self._arcs, kind, last) is taken_unasked else f" {kind})"


def _finger(tone: Tone) -> str:
    return "" if tone.finger is None else f"&{tone.finger}"


def _signs(note: Note, under: dict[int, Syllable]) -> str:
    typed = _finger(note.tones[0]) if len(note.tones) == 1 else ""
    typed += "".join(_MARK_SIGNS[mark] for mark in note.marks) + (quoted(note.text) if note.text else "")
    return typed + "".join(on_its_note(each) for each in note.lyrics if under.get(each.verse) is not each)
