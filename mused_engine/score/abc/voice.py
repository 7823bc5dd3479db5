"""Reading the music of one ABC voice, sign by sign."""

import re

from msgspec.structs import replace

from mused_engine.score.abc import names
from mused_engine.score.abc.draft import DraftBar, DraftNote, Log
from mused_engine.score.abc.fields import Settings, plain_text
from mused_engine.score.abc.pitches import (
    LENGTH,
    NOTE,
    Pitches,
    bad_length,
    is_length,
    read_head,
    scaled,
    transposed_key,
)
from mused_engine.score.model import OPENING_SIGNS, Barline, Metre, Sign, Tone, Tuplet

MAX_PASSES = 20
MAX_LAYERS = 8
_PASS = "[1-9][0-9]?"
_PASSES = rf"{_PASS}(?:[,-]{_PASS}){{0,9}}"
TOKENS = {
    "note": NOTE,
    "barline": rf"(?:\.?(?::{{0,3}}\[?\|[|\]]{{0,3}}:{{0,3}}|:{{2,4}}|:\]))(?:(?:(?<=:\|)\s)?{_PASSES})?",
    "quoted": r'"(?:[^"\\]|\\.){0,500}+"',
    "tuplet": r"\([2-9][0-9]?(?::[0-9]{0,2}){0,2}",
    "opening": r"\.?\(",
    "closing": r"\)",
    "tie": r"\.?-",
    "broken": "<{1,3}|>{1,3}",
    "rest": rf"[zx]{LENGTH}",
    "bars_rest": "[ZX][0-9]{0,4}",
    "ending": rf"\[{_PASSES}",
    "chord": rf"\[(?:![^!\s]{{1,20}}!|[^\[\]|:!]){{1,200}}+\]{LENGTH}",
    "graces": r"\{/?|\}",
    "decoration": r"![^!\s|]{1,20}!|\+[^+\s|]{1,20}\+|[.~H-Wh-w]",
    "overlay": "&",
    "layout": r"[\\`$!y*\]]|$",
    "unknown": r"[^\sA-Ga-gz|\"(\[]++|.",
}
"""Each kind has a method of Voice, which gets the token."""
_IN_CHORD = re.compile(rf"!([^!]*)!|({NOTE})(-?)")
_RANGE = re.compile("([0-9]+)(?:-([0-9]+))?")
_BARLINES: dict[str, Barline] = {"||": "double", "[|": "double", "|]": "final", "||]": "final", "[|]": "hidden"}
_TUPLET_TIMES = {2: 3, 3: 2, 4: 3, 6: 2, 8: 3}


class Voice:
    def __init__(self, settings: Settings, propagation: str, log: Log) -> None:
        self.settings, self._log = settings, log
        self.pitches = Pitches(settings, propagation, log)
        self.bars: list[DraftBar] = []
        self.open = DraftBar([[]])
        self.sung: list[tuple[int, DraftNote]] = []  # the notes that can take a syllable, with their bars
        self.next = DraftNote(0)  # gathers what is typed before a note
        self._last: DraftNote | None = None
        self._last_typed: DraftNote | None = None  # which may be a grace note
        self._last_tones: list[tuple[str, Tone]] = []
        self._tied_from: dict[tuple[str, int], Tone] = {}
        self._signs: list[Sign] = []
        self._finger: int | None = None
        self._is_grace = False
        self._broken = (1, 1)  # what the next note's length is multiplied and divided by
        self._tuplet = Tuplet(1, 1)
        self._tuplet_left = 0
        self._line_break = 0  # how many notes of the open bar are on earlier lines

    def note(self, typed: str) -> None:
        head = read_head(typed)
        tone = self.pitches.tone(head, {} if self._is_grace else self._tied_from)
        self._add(scaled(self.settings.unit, head.length), [(typed, tone)])

    def chord(self, typed: str) -> None:
        inside, _, length = typed.rpartition("]")
        self._log.spend(len(inside) // 2)
        tones, tied = [], []
        for decoration, note, tie in _IN_CHORD.findall(re.sub('"[^"]*"', "", inside)):
            if note:
                tones.append((note, self._fingered(self.pitches.tone(read_head(note), self._tied_from))))
                tied += tones[-1:] if tie else []
            elif decoration:
                self.decoration(f"!{decoration}!")
        if not tones:
            self._log.unknown(typed)
            return
        self._add(scaled(scaled(self.settings.unit, read_head(tones[0][0]).length), length), tones)
        self._tie(tied)

    def rest(self, typed: str) -> None:
        if typed[0] == "x":
            self.next.hidden = True
        self._add(scaled(self.settings.unit, typed[1:]), [])

    def bars_rest(self, typed: str) -> None:
        for index in range(int(typed[1:] or 1)):
            self._log.spend(2)
            if index:
                self.close_bar()
            self.next.hidden = typed[0] == "X"
            self._add((self.settings.metre or Metre()).ticks, [])

    def _add(self, ticks: int, typed_tones: list[tuple[str, Tone]]) -> None:
        if not is_length(ticks):
            raise bad_length(self._log)
        if len(typed_tones) == 1:
            tones: tuple[Tone, ...] = (
                typed_tones[0][1] if self._finger is None else self._fingered(typed_tones[0][1]),
            )
        else:
            tones = tuple(tone for _, tone in sorted({tone.pitch: tone for _, tone in typed_tones}.items()))
        bar = self.open
        if not bar.line:
            bar.line, bar.metre = self._log.line, self.settings.metre
            bar.fifths = transposed_key(self.settings.fifths, self.settings.semitones)
        if self._is_grace:  # what was typed before the braces belongs to the main note, but a slur starts here
            note = DraftNote(0, tones, grace="before", slurs_opened=self.next.slurs_opened)
            self.next.slurs_opened = 0
        else:
            note = self._main_note(ticks, tones)
            self._last, self._last_tones = note, typed_tones
        self._last_typed = note
        bar.layers[-1].append(note)

    def _main_note(self, ticks: int, tones: tuple[Tone, ...]) -> DraftNote:
        note, self.next = self.next, DraftNote(0)
        note.tones = tones
        if self._broken != (1, 1):
            ticks, self._broken = ticks * self._broken[0] // self._broken[1], (1, 1)
        if self._tuplet_left:
            note.tuplet, self._tuplet = self._tuplet, replace(self._tuplet, first=False)
            ticks = ticks * note.tuplet.normal // note.tuplet.actual
            self._tuplet_left -= 1
        note.ticks = ticks or 1
        if self._tied_from:
            self._end_tie(note)
        if self._signs:
            self._place_signs(self.open)
        if tones:
            self.sung.append((len(self.bars), note))
        return note

    def _fingered(self, tone: Tone) -> Tone:
        finger, self._finger = self._finger, None
        return replace(tone, finger=finger)

    def tie(self, typed: str) -> None:
        self._tie(self._last_tones)

    def _tie(self, typed_tones: list[tuple[str, Tone]]) -> None:
        if not self._is_grace:
            self._log.spend(len(typed_tones) // 2)
            self._tied_from |= {read_head(typed)[1:3]: replace(tone, finger=None) for typed, tone in typed_tones}

    def _end_tie(self, note: DraftNote) -> None:
        """Many tunes type a slur between two pitches as a tie."""
        held = {tone.pitch for tone in self._tied_from.values()} & {tone.pitch for tone in note.tones}
        self._tied_from = {}
        if self._last and held:
            self._last.tones = tuple(replace(tone, tied=tone.pitch in held) for tone in self._last.tones)
        elif self._last and note.tones:
            self._last.slurs_opened += 1
            note.slurs_closed += 1

    def broken(self, typed: str) -> None:
        whole = 1 << len(typed)
        first, second = (2 * whole - 1, 1) if typed[0] == ">" else (1, 2 * whole - 1)
        if self._last and self._broken == (1, 1):
            self._last.ticks = self._last.ticks * first // whole or 1
            self._broken = second, whole

    def tuplet(self, typed: str) -> None:
        actual, normal, count = (int(number or 0) for number in [*typed[1:].split(":"), "", ""][:3])
        is_compound = self.settings.metre and self.settings.metre.beats in (6, 9, 12)
        self._tuplet = Tuplet(actual, normal or _TUPLET_TIMES.get(actual, 3 if is_compound else 2), first=True)
        self._tuplet_left = count or actual

    def opening(self, typed: str) -> None:
        self.next.slurs_opened += 1

    def closing(self, typed: str) -> None:
        if self._last_typed:
            self._last_typed.slurs_closed += 1

    def graces(self, typed: str) -> None:
        self._is_grace = typed != "}"

    def quoted(self, typed: str) -> None:
        """A chord symbol or an annotation: either is kept as words above the note."""
        words = typed[2:-1] if typed[1] in "^_<>@" else typed[1:-1]
        if sign := names.sign_named(words):
            self._signs.append(sign)
        else:
            self.add_words(plain_text(words).strip())

    def add_words(self, words: str) -> None:
        self._log.spend(len(self.next.text) // 8)
        self.next.text = f"{self.next.text} {words}".strip()

    def decoration(self, typed: str) -> None:
        name = typed[1:-1] or typed
        mark = None if typed == "p" else names.MARKS.get(name)
        if mark:
            self.next.marks += () if mark in self.next.marks else (mark,)
        elif sign := names.SIGN_LETTERS.get(typed) or names.sign_named(name):
            self._signs.append(sign)
        elif name in names.FINGERS:
            self._finger = int(name) or None
        elif name not in names.UNSHOWN:
            self._log.unknown(typed)

    def overlay(self, typed: str) -> None:
        if len(self.open.layers) == MAX_LAYERS:
            raise self._log.error("abc_too_many_layers", f"“&” can join {MAX_LAYERS} voices at most.", limit=MAX_LAYERS)
        self.open.layers.append([])
        self._tied_from = {}

    def layout(self, typed: str) -> None:
        """Spacing and line breaks, which the renderer decides for itself."""

    def unknown(self, typed: str) -> None:
        self._log.unknown(typed)

    def barline(self, typed: str) -> None:
        self._is_grace = False
        self.close_bar()
        if typed == "|":
            return
        drawn = typed.rstrip("0123456789,- ")
        if self.bars:
            last = self.bars[-1]
            last.repeat_end |= drawn.startswith(":")
            last.barline = _BARLINES.get(drawn, last.barline)
        self.open.repeat_start |= drawn.endswith(":")
        if drawn != typed:
            self.ending(typed)

    def ending(self, typed: str) -> None:
        self.close_bar()
        passes = {each for first, last in _RANGE.findall(typed) for each in range(int(first), int(last or first) + 1)}
        if max(passes, default=0) > MAX_PASSES:
            raise self._log.error(
                "abc_bad_repeat", f"a passage can be played {MAX_PASSES} times at most.", limit=MAX_PASSES
            )
        self.open.endings = tuple(sorted(passes))

    def end_line(self) -> None:
        """A full bar needs no barline at the end of a line. The Essen collection leaves them all out."""
        self._is_grace = False
        self._log.spend(sum(map(len, self.open.layers)) // 16)
        if self.open.metre and self.open.ticks == self.open.metre.ticks:
            self.close_bar()
        self._line_break = len(self.open.layers[0])

    def close_bar(self) -> None:
        """Barlines with no note between them are one. Grace notes alone wait for the next bar."""
        self.pitches.in_bar.clear()
        bar = self.open
        if self._last and bar.line and any(note.ticks for layer in bar.layers for note in layer):
            self.bars += _cut_at(bar, self._line_break) if self._line_break else [bar]
            self.open, self._line_break = DraftBar([[]]), 0
        else:
            self._log.spend(sum(map(len, bar.layers)) // 16)
        if self._signs and self.bars:
            self._place_signs(self.bars[-1])

    def _place_signs(self, ending_here: DraftBar) -> None:
        for sign in self._signs:
            bar = self.open if sign in OPENING_SIGNS else ending_here
            bar.signs += () if sign in bar.signs else (sign,)
        self._signs = []


def _cut_at(bar: DraftBar, line_break: int) -> list[DraftBar]:
    """What follows the end of a line is a bar of its own if it fills one."""
    before, after = bar.layers[0][:line_break], DraftBar([bar.layers[0][line_break:]], bar.line, bar.metre, bar.fifths)
    if len(bar.layers) == 1 and bar.metre and after.ticks == bar.metre.ticks < bar.ticks:
        return [replace(bar, layers=[before]), after]
    return [bar]
