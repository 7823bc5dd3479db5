"""The state that `<attributes>` sets in a part: divisions, metre, key and transposition."""

from functools import lru_cache
from math import lcm
from typing import NamedTuple
from xml.etree.ElementTree import Element

from mused_engine.errors import InputError
from mused_engine.score.model import QUARTER, Metre, Tone
from mused_engine.score.musicxml.draft import bad_value, number
from mused_engine.score.road_map import MAX_BARS
from mused_engine.score.spelling import LETTERS, MAX_FIFTHS, spell, tone_of_letter, writable_fifths

MAX_BAR_QUARTERS = 1000
"""Enough for a page of chant or a cadenza without barlines."""
_MAX_DIVISIONS = 2**31
_MAX_UNIT = 1024
_MAX_TRANSPOSITION = 48


class Interval(NamedTuple):
    steps: int = 0
    semitones: float = 0


class Attributes:
    def __init__(self) -> None:
        self.division_ticks = float(QUARTER)
        self.metre = Metre()
        self.metres: dict[int, Metre] = {}  # by the bar where each starts
        self.keys: dict[int, int] = {}  # the sounding key, likewise
        self.transposition = Interval()
        self.staff_transpositions: dict[int, Interval] = {}
        self.is_transposing = False  # by other than octaves
        self.has_tenor_clef = False
        self.bars_of_rest: dict[int, int] = {}
        self._written_fifths = 0

    def read(self, attributes: Element, bar: int, *, is_mid_bar: bool) -> None:
        """The model changes key and metre at barlines, so a change inside a bar holds from the next."""
        start = bar + is_mid_bar
        if (divisions := attributes.findtext("divisions")) is not None:
            self.division_ticks = QUARTER / number(divisions, "divisions", bar, 1 / _MAX_UNIT, _MAX_DIVISIONS)
        if (time := attributes.find("time")) is not None and time.findtext("beats"):
            self.metre = self.metres[start] = _metre(time, bar)
        transposes = attributes.findall("transpose")
        for transpose in transposes:
            interval = _interval(transpose, bar)
            self.is_transposing |= interval.semitones % 12 != 0
            if staff := transpose.get("number"):
                self.staff_transpositions[int(number(staff, "transpose", bar, 0, _MAX_UNIT))] = interval
            else:
                self.transposition, self.staff_transpositions = interval, {}
        if fifths := attributes.findtext("key/fifths"):
            self._written_fifths = int(number(fifths, "fifths", bar, -4 * MAX_FIFTHS, 4 * MAX_FIFTHS))
        if fifths or transposes:
            steps, semitones = self.staff_transpositions.get(1, self.transposition)
            self.keys[start] = writable_fifths(self._written_fifths + 7 * round(semitones) - 12 * steps)
        for clef in attributes.findall("clef"):
            self.has_tenor_clef |= (clef.findtext("sign"), clef.findtext("clef-octave-change")) == ("G", "-1")
        if count := attributes.findtext("measure-style/multiple-rest"):
            self.bars_of_rest[bar] = int(number(count, "multiple-rest", bar, 0, MAX_BARS))

    def tone(self, pitch: Element, staff: int, bar: int) -> Tone:
        """As it sounds. A clef or an 8va line changes only where a pitch is drawn."""
        step, alter, octave = pitch.findtext("step"), pitch.findtext("alter"), pitch.findtext("octave")
        tone = _sounding(step, alter, octave, self.staff_transpositions.get(staff, self.transposition))
        if tone is None:
            raise bad_value(" ".join(filter(None, (step, alter, octave))), "pitch", bar)
        return tone


@lru_cache(maxsize=2048)
def _sounding(step: str | None, alter: str | None, octave: str | None, interval: Interval) -> Tone | None:
    try:
        written = tone_of_letter((step or "?").strip().upper() or "?", float(alter or 0), int(octave or ""))
        octaves, letter = divmod(LETTERS.index((step or "").strip().upper()) + interval.steps, 7)
        white_key = tone_of_letter(LETTERS[letter], 0, int(octave or "") + octaves).pitch
    except (ValueError, OverflowError):
        return None
    pitch = written.pitch + interval.semitones
    if not 0 <= pitch <= 127:
        return None
    return Tone(pitch, round(pitch - white_key, 6)) if abs(pitch - white_key) <= 2 else spell(pitch, 0)


def _interval(transpose: Element, bar: int) -> Interval:
    def size(name: str, default: float, limit: float) -> float:
        return number(transpose.findtext(name) or str(default), name, bar, -limit, limit)

    semitones = size("chromatic", 0, _MAX_TRANSPOSITION)
    steps = int(size("diatonic", round(semitones * 7 / 12), _MAX_TRANSPOSITION))
    octaves = int(size("octave-change", 0, _MAX_TRANSPOSITION // 12))
    return Interval(steps + 7 * octaves, semitones + 12 * octaves)


def _metre(time: Element, bar: int) -> Metre:
    """A composite metre is added up: (3+2)/8 + 3/4 is 11/8."""
    beats, unit = 0, 1
    units = [int(number(each.text, "beat-type", bar, 1, _MAX_UNIT)) for each in time.findall("beat-type")]
    for counts, own_unit in zip(time.findall("beats"), units or [4], strict=False):
        count = sum(number(term, "beats", bar, 1, _MAX_UNIT) for term in (counts.text or "").split("+", _MAX_UNIT))
        common = lcm(unit, own_unit)
        beats, unit = beats * common // unit + round(count * common / own_unit), common
        if unit > _MAX_UNIT:
            raise bad_value(f"{beats}/{unit}", "time", bar)
        if 4 * beats > MAX_BAR_QUARTERS * unit:
            raise bar_too_long(bar)
    return Metre(beats, unit)


def bar_too_long(bar: int) -> InputError:
    message = f"Bar {bar + 1} lasts more than {MAX_BAR_QUARTERS:,} quarter notes."
    return InputError("bar_too_long", message, bar=bar + 1, limit=MAX_BAR_QUARTERS)
