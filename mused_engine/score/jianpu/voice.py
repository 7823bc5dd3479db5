"""Reading the lines of music of one voice, sign by sign."""

import re
from collections.abc import Callable

from msgspec.structs import replace

from mused_engine.score.jianpu import names
from mused_engine.score.jianpu.arcs import MAX_OPEN_ARCS, TUPLET, Arc, draw_arc, take_arc, tie
from mused_engine.score.jianpu.barlines import Barlines
from mused_engine.score.jianpu.draft import DraftBar, DraftNote
from mused_engine.score.jianpu.lyrics import sing
from mused_engine.score.jianpu.notes import check_length
from mused_engine.score.jianpu.settings import MAX_TEMPOS_IN_A_BAR, Settings
from mused_engine.score.jianpu.source import QUOTED, Source, half_width
from mused_engine.score.jianpu.suffixes import SUFFIX, read_note, suffixed_head, suffixed_ticks
from mused_engine.score.model import QUARTER, Mark

MAX_ON_A_NOTE = 100
"""Marks, grace notes, chord tones or syllables: far more than can be printed."""

_TOKENS = {
    "count": r"(?<=[|‖])[xX×][0-9]++(?=[\s\[\]&\"]|$)",
    "note": rf"(?:(?<![^\s(|\[:ys])[#$b♯♭♮]{{1,2}})?(?:[0-9]|[xX](?![a-zA-Z])){SUFFIX}{{0,24}}+",
    "dash": r"-[/.]{0,9}",
    "barline": r":?(?:\|\|/?|‖/?|\|[/*]?)(?::(?![|‖]))?",
    "opening": r"\((?:y(?:[1-9][0-9]?:[1-9][0-9]?(?![0-9]))?|s)?",
    "closing": r"[ys]?\)",
    "name": r"&(?:[0-9]|[^\W\d_]{1,20}+(?:_[a-z]{1,20})?)|[\u4e00-\u9fff]++",
    "quoted": QUOTED,
    "ending": rf"\[[/+]{{0,9}}\s?{QUOTED}",
    "open_square": r"\[h?",
    "close_square": r"\]",
    "suffixes": rf"{SUFFIX}{{1,24}}+(?![a-xzA-Z]{{2}})",
    "hairpin": "[<>!]",
    "spaced_tie": r"(?<=\s)~(?=\s)",
    "layout": r"[~^+]++|$",
    "open_quote": '"',
    "unknown": r"\{[^}]*+\}?|[a-zA-Z]++|.",
}
_TOKEN = re.compile(r"\s*+(?:{})".format("|".join(f"(?P<{kind}>{pattern})" for kind, pattern in _TOKENS.items())))
DIRECTIVE = re.compile(r'"\s*+(?:(?P<kind>[pdj]|c[0-9]{0,3})\s*:|(?:转\s*)?(?=[16]\s*=)|[x×](?P<times>[0-9]++)")', re.I)


class Voice:
    """Each kind of token has a method of its name, which gets the token and its offset in the text."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.barlines = Barlines(source)
        self.notes: list[DraftNote] = []  # as typed, so a grace note follows its main note
        self.unread_characters = 0
        self._arcs: list[Arc] = []
        self._last: DraftNote | None = None  # what a mark or a suffix applies to; None after a barline
        self._chord: DraftNote | None = None
        self._graced: DraftNote | None = None  # the main note, while its grace notes are being read
        self._grace_is_after = False
        self._square_offset = 0
        self._waiting: DraftNote | None = None  # marks and words typed before any note of the bar

    def read(self, start: int, end: int) -> None:
        spend = self._source.spend
        for token in _TOKEN.finditer(half_width(self._source.text[start:end])):
            spend(1)
            kind = token.lastindex or 0
            _HANDLERS[kind](self, token[kind], start + token.start(kind))
        self._check_squares_closed()
        self.barlines.close()
        self._last = None

    def finish(self) -> None:
        for arc in self._arcs:
            if arc.kind == TUPLET:
                raise self._source.error("jianpu_open_tuplet", "this tuplet has no “)”.", arc.offset, arc.bar_number)
            self._source.warn("jianpu_open_slur", "this slur has no “)”.", arc.offset, arc.bar_number)
            if arc.first < len(self.notes):
                self.notes[arc.first].slurs_opened += 1

    def _note(self, typed: str, offset: int) -> None:
        note = DraftNote(offset, offset + len(typed), *read_note(typed))
        if chord := self._chord:
            if not chord.heads:
                chord.ticks = note.ticks
            chord.heads += note.heads
            self._check_load(len(chord.heads), offset)
            if not note.heads:
                self._unknown(typed, offset)
        else:
            self._add(note)

    def _add(self, note: DraftNote) -> None:
        if self._graced:
            note.grace = "after" if self._grace_is_after else "before"
            self._graced.graces += (note,)
            self._check_load(len(self._graced.graces), note.start)
        else:
            self.barlines.open.notes.append(note)
        if self._waiting:
            note.marks, note.text, self._waiting = self._waiting.marks, self._waiting.text, None
        self.notes.append(note)
        self._last = note

    def _dash(self, typed: str, offset: int) -> None:
        self._check_squares_closed()
        ticks = suffixed_ticks(QUARTER, typed)
        if self._last:
            self._last.ticks += ticks
            self._last.end = offset + len(typed)
        elif self.barlines.bars:
            before = self.barlines.bars[-1].notes[-1]
            heads = tuple(replace(head, tied=False, finger=None) for head in before.heads)
            self._source.spend(len(heads))
            tie(before)
            self._add(DraftNote(offset, offset + len(typed), before.digit, heads, ticks, held=True))
        else:
            raise self._source.error("jianpu_dash_first", "a dash needs a note before it.", offset, 1)

    def _barline(self, typed: str, offset: int) -> None:
        self._check_squares_closed()
        self.barlines.draw(typed)
        self._last = None

    def _count(self, typed: str, offset: int) -> None:
        if self.barlines.ending_here.repeat_end:
            self.barlines.repeat(typed[1:], offset)
        else:
            self._unknown(typed, offset)

    def _opening(self, typed: str, offset: int) -> None:
        actual, _, normal = typed[2:].partition(":")
        ratio = (int(actual), int(normal)) if actual else None
        self._arcs.append(Arc(offset, self.barlines.number, typed[1:2], len(self.notes), ratio))
        if len(self._arcs) > MAX_OPEN_ARCS:
            cause = f"more than {MAX_OPEN_ARCS} brackets are open at once."
            raise self._source.error("jianpu_too_many_open", cause, offset, self.barlines.number, limit=MAX_OPEN_ARCS)

    def _closing(self, typed: str, offset: int) -> None:
        last = len(self.notes) - 1
        while last > 0 and self.notes[last].grace and not self._graced:
            last -= 1
        if arc := take_arc(self._arcs, typed[:-1], len(self.notes) - 1):
            self._source.spend((len(self.notes) - arc.first) // 4)
            draw_arc(arc, self.notes[arc.first : last + 1] or [self.notes[arc.first], self.notes[last]])
            return
        self._source.warn("jianpu_unopened_slur", "this “)” closes nothing.", offset, self.barlines.number)
        if self.notes:
            self.notes[last].slurs_closed += 1

    def _name(self, typed: str, offset: int) -> None:
        name = typed.removeprefix("&").lower()
        if name in names.MARKS:
            self._mark(names.MARKS[name], offset)
        elif name in names.SIGNS:
            self.barlines.add_sign(names.SIGNS[name])
        elif name == names.EITHER_CODA:
            self.barlines.ending_here.either_coda = True
        elif name in names.TEMPO_WORDS:
            self._words(names.TEMPO_WORDS[name], offset)
        elif name.isdecimal() and self._last and (heads := self._last.heads):
            self._last.heads = (*heads[:-1], replace(heads[-1], finger=int(name)))
        elif name not in names.LAYOUT_NAMES:
            self._unknown(typed, offset)

    def _hairpin(self, typed: str, offset: int) -> None:
        self._mark(names.HAIRPINS[typed], offset)

    def _mark(self, mark: Mark, offset: int) -> None:
        note = self._marked_note()
        note.marks += (mark,)
        self._check_load(len(note.marks), offset)

    def _words(self, words: str, offset: int) -> None:
        note = self._marked_note()
        self._source.spend(len(note.text))
        note.text = f"{note.text} {words}" if note.text else words

    def _marked_note(self) -> DraftNote:
        if self._last:
            return self._last
        self._waiting = self._waiting or DraftNote(0, 0, names.REST, (), 0)
        return self._waiting

    def _quoted(self, typed: str, offset: int) -> None:
        end = offset + len(typed) - 1
        directive = DIRECTIVE.match(typed)
        kind = (directive["kind"] or "d").lower() if directive else ""
        if directive and directive["times"] and self.barlines.ending_here.repeat_end:
            self.barlines.repeat(directive["times"], offset)
        elif not directive or directive["times"]:
            self._words(self._source.unescape(self._source.text[offset + 1 : end]), offset)
        elif kind.startswith("c"):
            notes = [self._last] if self._last else []
            sing(self._source, offset + directive.end(), end, int(kind[1:] or 1), notes, self.barlines.number)
            self._check_load(len(self._marked_note().lyrics), offset)
        else:
            self._change(kind, offset + directive.end(), end)

    def _change(self, kind: str, start: int, end: int) -> None:
        settings = Settings(self._source, start, end, self.barlines.number)
        bar = self.barlines.open
        if kind == "j" and self._last:
            on_note = DraftBar()
            words = settings.read_tempo(on_note)
            (self._graced or self._last).bpm = on_note.tempos[0].bpm if on_note.tempos else None
        elif kind == "d" and len(bar.notes) > 1:
            cause = "a key can change only at a barline. Put a hidden one, “|/”, before this note."
            raise self._source.error("jianpu_key_inside_bar", cause, start, self.barlines.number)
        else:
            words = {"d": settings.read_key, "p": settings.read_metre, "j": settings.read_tempo}[kind](bar)
            self._check_load(len(bar.tempos), start, MAX_TEMPOS_IN_A_BAR)
        if words:
            self._words(words, start)

    def _ending(self, typed: str, offset: int) -> None:
        self.barlines.open_ending(typed, offset)

    def _open_square(self, typed: str, offset: int) -> None:
        """Grace notes touch their main note; a chord stands apart."""
        if self._chord:
            self._check_squares_closed()
        awaits_note = self._arcs and self._arcs[-1].first == len(self.notes)
        touches = not (self._source.text[offset - 1].isspace() or awaits_note)
        self._square_offset = offset
        if self._last and not self._graced and (touches or typed == "[h"):
            self._graced, self._grace_is_after = self._last, typed == "[h"
        else:
            self._chord = DraftNote(offset, offset, names.REST, (), QUARTER)
            self._add(self._chord)

    def _close_square(self, typed: str, offset: int) -> None:
        if self._chord:
            if len(self._chord.heads) < 2:
                cause = "a chord needs two notes. Grace notes touch the note that they belong to, as in 5[6]."
                self._source.warn("jianpu_thin_chord", cause, self._chord.start, self.barlines.number)
            self._chord.end, self._chord = offset + 1, None
        elif self._graced:
            self._last, self._graced = self._graced, None
        else:
            self.barlines.close_ending()

    def _suffixes(self, typed: str, offset: int) -> None:
        """Those parted from their digit by a mark or a bracket, and those of a whole chord."""
        if note := self._last:
            self._source.spend(4 * len(note.heads))
            kept = note.heads[:-1] if self._chord else ()
            note.heads = kept + tuple(suffixed_head(head, typed) for head in note.heads[len(kept) :])
            note.ticks = suffixed_ticks(note.ticks, typed)
            check_length(self._source, note, self.barlines.number)
            note.end = offset + len(typed)
        elif typed != "/":  # `]/` draws an ending open on the right
            self._unknown(typed, offset)

    def _spaced_tie(self, typed: str, offset: int) -> None:
        if self.notes:
            self._source.spend(len(self.notes[-1].heads))
            tie(self._last or self.notes[-1])

    def _layout(self, typed: str, offset: int) -> None:
        """番茄简谱 joins beams, parts them and raises signs with these. The renderer decides such things itself."""

    def _open_quote(self, typed: str, offset: int) -> None:
        raise self._source.error(
            "jianpu_open_quote", "these words have no closing quote.", offset, self.barlines.number
        )

    def _unknown(self, typed: str, offset: int) -> None:
        self._source.spend(4)
        self.unread_characters += 0 if typed[0] in "&{" else len(typed)
        sign = self._source.excerpt(offset, offset + len(typed))
        cause = f"“{sign}” is not a known sign, and was left out."
        self._source.warn("jianpu_unknown_sign", cause, offset, self.barlines.number, sign=sign)

    def _check_squares_closed(self) -> None:
        if self._chord or self._graced:
            cause = 'this “[” has no “]”. An ending needs its number in quotes, as in |["1".'
            raise self._source.error("jianpu_open_bracket", cause, self._square_offset, self.barlines.number)

    def _check_load(self, count: int, offset: int, limit: int = MAX_ON_A_NOTE) -> None:
        if count > limit:
            cause = f"one note has more than {limit} signs."
            raise self._source.error("jianpu_crowded_note", cause, offset, self.barlines.number, limit=limit)


_HANDLERS: dict[int, Callable[[Voice, str, int], None]] = {
    index: getattr(Voice, f"_{kind}") for kind, index in _TOKEN.groupindex.items()
}
