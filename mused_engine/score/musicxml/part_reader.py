"""Walking through one part's measures with MusicXML's cursor."""

from collections import defaultdict
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mused_engine.errors import Notice
from mused_engine.score.model import QUARTER, Mark, Tuplet
from mused_engine.score.musicxml.attributes import MAX_BAR_QUARTERS, Attributes, bar_too_long
from mused_engine.score.musicxml.barlines import Barlines
from mused_engine.score.musicxml.directions import Direction, read_direction
from mused_engine.score.musicxml.draft import DraftBar, DraftNote, bad_value, number, number_or_nan
from mused_engine.score.musicxml.notations import read_lyric, read_notations, read_tie
from mused_engine.score.musicxml.vocabulary import TYPE_TICKS

_MAX_STAVES = 16
_MAX_TUPLET = 10_000
_MAX_DOTS = 8
_MAX_CHORD = 128
_ROUNDING_DIVISIONS, _ROUNDING_SHARE = 2, 0.1
"""A duration within both of these of its note's written value was rounded by the program that wrote it."""


class Placed(NamedTuple):
    bar: int
    onset: int
    staff: int
    direction: Direction


class PartReader:
    def __init__(self, bars: defaultdict[int, DraftBar]) -> None:
        self.attributes = Attributes()
        self.notes: list[DraftNote] = []
        self.loose: list[Placed] = []  # directions that are not next to their note in the file
        self.tempo_text = ""
        self.warnings: list[Notice] = []
        self._bars = bars
        self._barlines = Barlines(bars)
        self._bar = self._length = 0
        self._cursor = 0.0  # fractional only in tuplets too fine for ticks
        self._stated = 0.0  # the cursor by the file's own durations, which may be rounded
        self._exact: dict[int, float] = {}  # where each stated time really is
        self._last: DraftNote | None = None
        self._last_main: DraftNote | None = None
        self._graces: list[DraftNote] = []
        self._waiting: list[Placed] = []

    @property
    def _now(self) -> int:
        return round(self._cursor)

    def read_measure(self, measure: Element, index: int) -> None:
        self._bar, self._exact = index, {}
        self._length, self._cursor, self._stated = 0, 0.0, 0.0
        self._last = self._last_main = None
        first = len(self.notes)
        is_pickup = not index and measure.get("implicit") == "yes"
        for child in measure:
            tag = child.tag
            if tag == "note":
                self._note(child, is_pickup)
            elif tag in ("backup", "forward"):
                self._move(self._ticks(child.findtext("duration") or "0") * (1 if tag == "forward" else -1))
            elif tag in ("direction", "sound"):
                self._direction(child)
            elif tag == "attributes":
                self.attributes.read(child, index, is_mid_bar=self._now > 0)
            elif tag == "barline":
                self._barline(child)
        self._move(0)
        self._barlines.close_bar(index)
        bar = self._bars[index]
        bar.lengths.add(self._length)
        ends = (note.end for note in self.notes[first:] if note.tones or note.unpitched)
        bar.sounding_end = max(bar.sounding_end, max(ends, default=0))

    def _ticks(self, divisions: str) -> float:
        ticks = number(divisions, "duration", self._bar) * self.attributes.division_ticks
        if ticks > MAX_BAR_QUARTERS * QUARTER:
            raise bar_too_long(self._bar)
        return ticks

    def _move(self, ticks: float) -> None:
        """Whatever was waiting for the next note will not find it."""
        self._settle_graces()
        self.loose += self._waiting
        self._waiting = []
        self._stated = max(self._stated + ticks, 0)
        self._cursor = self._exact.get(round(self._stated), self._stated)
        if ticks > 0:
            self._length = max(self._length, min(self._now, self.attributes.metre.ticks))

    def _note(self, element: Element, is_pickup: bool) -> None:
        fields = {child.tag: child for child in element}
        last, is_grace = self._last, "grace" in fields
        staff = _staff(fields.get("staff"), self._bar)
        stated = ticks = 0.0 if is_grace else self._stated_ticks(element, fields)
        tuplet = _tuplet(fields["time-modification"], self._bar) if "time-modification" in fields else None
        if tuplet and stated:
            ticks = self._unrounded(stated, _written_ticks(element) * tuplet.normal / tuplet.actual)
        duration = round(self._cursor + ticks) - self._now
        voice = element.findtext("voice", "").strip() or "1"
        if "chord" in fields and last:
            note = last
            if abs(duration - last.duration) > 1 or bool(last.tones) != ("pitch" in fields):
                # The model's chords have one length, so this tone goes in a line of its own.
                note = DraftNote(self._bar, last.onset, duration, last.voice, staff, tuplet=tuplet)
                self._length = max(self._length, note.end)
                self.notes.append(note)
            self._fill(note, element, fields, staff)
            if len(note.tones) > _MAX_CHORD:
                raise bad_value(str(len(note.tones)), "chord", self._bar)
            return
        note = self._last = DraftNote(self._bar, self._now, duration, voice, staff, tuplet=tuplet)
        note.is_cue = "cue" in fields
        self._fill(note, element, fields, staff)
        is_rest = not (note.tones or note.unpitched)
        if is_rest and element.get("print-object") == "no":
            self._settle_graces()
        elif duration or not is_rest:
            self._keep(note, is_after=is_grace and "steal-time-previous" in fields["grace"].attrib)
        if stated:
            self._stated += stated
            self._cursor = self._exact[round(self._stated)] = self._cursor + ticks
            self._lengthen_bar(note.end, fills_bar=is_rest and _is_bar_rest(fields), is_pickup=is_pickup)

    def _lengthen_bar(self, end: int, *, fills_bar: bool, is_pickup: bool) -> None:
        """A whole-bar rest is often given the length of a full bar, or of four beats, whatever bar it is in."""
        if end > MAX_BAR_QUARTERS * QUARTER:
            raise bar_too_long(self._bar)
        if fills_bar:
            full = self.attributes.metre.ticks
            end = 0 if is_pickup and end >= full else min(end, full)
        self._length = max(self._length, end)

    def _stated_ticks(self, element: Element, fields: dict[str, Element]) -> float:
        text = fields["duration"].text if "duration" in fields else None
        return self._ticks(text) if text else _written_ticks(element)

    def _unrounded(self, stated: float, written: float) -> float:
        tolerance = min(_ROUNDING_DIVISIONS * self.attributes.division_ticks, _ROUNDING_SHARE * written)
        return written if abs(stated - written) < tolerance else stated

    def _fill(self, note: DraftNote, element: Element, fields: dict[str, Element], staff: int) -> None:
        tone = self.attributes.tone(fields["pitch"], staff, self._bar) if "pitch" in fields else None
        note.unpitched = not tone and (note.unpitched or ("unpitched" in fields and not _ends_tie(element)))
        if "notations" in fields:
            for notations in element.findall("notations"):
                tone = read_notations(notations, note, tone)
                if note.tuplet and any(each.get("type") == "start" for each in notations.findall("tuplet")):
                    note.tuplet = Tuplet(note.tuplet.actual, note.tuplet.normal, first=True)
        if "lyric" in fields:
            for lyric in element.findall("lyric"):
                read_lyric(lyric, note)
        if tone:
            for tie in element.findall("tie") if "tie" in fields else ():
                tone = read_tie(tie, note, tone)
            note.tones.append(tone)

    def _keep(self, note: DraftNote, *, is_after: bool) -> None:
        if self._waiting:
            for placed in self._waiting:
                if (placed.onset, placed.staff) == (note.onset, note.staff):
                    attach(placed.direction, note)
                else:
                    self.loose.append(placed)
            self._waiting = []
        if note.duration:
            if self._graces:
                note.before, self._graces = self._graces, []
            self.notes.append(note)
            self._last_main = note
        else:
            self._graces.append(note)
            if is_after and self._last_main:
                self._settle_graces()

    def _settle_graces(self) -> None:
        """Grace notes that lead to no note follow the one before them, or stand alone."""
        main = self._last_main
        if self._graces and main and main.end == self._now:
            main.after = main.after or []
            main.after += self._graces
        else:
            self.notes += self._graces
        self._graces = []

    def _direction(self, element: Element) -> None:
        direction, bar = read_direction(element), self._bars[self._bar]
        offset = number_or_nan(element.findtext("offset")) * self.attributes.division_ticks
        onset = max(self._now + round(offset), 0) if abs(offset) < MAX_BAR_QUARTERS * QUARTER else self._now
        if direction.bpm:
            bar.tempos.setdefault(onset, direction.bpm)
        for sign in direction.signs:
            bar.signs.setdefault(sign, self._now)
        if direction.is_heading and direction.words and not (self._bar or self._now or self.tempo_text):
            self.tempo_text, direction.words = direction.words, ""
        if direction.marks or direction.words:
            staff, last = _staff(element.find("staff"), self._bar), self._last
            if direction.marks != [Mark.HAIRPIN_END]:
                self._waiting.append(Placed(self._bar, onset, staff, direction))
            elif last and (last.end, last.staff) == (onset, staff):
                attach(direction, last)
            else:
                self.loose.append(Placed(self._bar, onset - 1, staff, direction))

    def _barline(self, barline: Element) -> None:
        location = barline.get("location")
        if location != "middle":
            self._barlines.read(barline, self._bar, is_left=location == "left")
        elif barline.find("repeat") is not None:
            message = f"The repeat sign inside bar {self._bar + 1} is ignored: only those at barlines are followed."
            self.warnings.append(Notice("repeat_inside_bar", message, {"bar": self._bar + 1}))


def attach(direction: Direction, note: DraftNote) -> None:
    note.marks += direction.marks
    if direction.words:
        note.words.append(direction.words)


def _ends_tie(note: Element) -> bool:
    """Only tones can be tied in the model, so what is tied on to a stroke is read as silence."""
    return any(sign.tag in ("tie", "tied") and sign.get("type") in ("stop", "continue") for sign in note.iter())


def _is_bar_rest(fields: dict[str, Element]) -> bool:
    return "rest" in fields and fields["rest"].get("measure") == "yes"


def _staff(staff: Element | None, bar: int) -> int:
    return 1 if staff is None else max(int(number(staff.text, "staff", bar, 0, _MAX_STAVES)), 1)


def _written_ticks(note: Element) -> int:
    plain = TYPE_TICKS.get(note.findtext("type", "").strip(), 0)
    return 2 * plain - (plain >> min(len(note.findall("dot")), _MAX_DOTS))


def _tuplet(modification: Element, bar: int) -> Tuplet | None:
    """Nested tuplets come as one ratio, their product."""
    actual = int(number(modification.findtext("actual-notes"), "actual-notes", bar, 0, _MAX_TUPLET))
    normal = int(number(modification.findtext("normal-notes"), "normal-notes", bar, 0, _MAX_TUPLET))
    is_plain = not (actual and normal) or actual in (normal, 2 * normal)  # 2:1 is a tremolo between two notes.
    return None if is_plain else Tuplet(actual, normal)
