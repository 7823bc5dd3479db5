"""Keys, metres and tempos, which are written the same way in a header and among the notes."""

import re
from fractions import Fraction

from mused_engine.score.jianpu.draft import DraftBar
from mused_engine.score.jianpu.names import ACCIDENTALS
from mused_engine.score.jianpu.source import Source, half_width
from mused_engine.score.model import MAX_TYPED_BPM, QUARTER, Metre, Tempo
from mused_engine.score.spelling import fifths_of, writable_fifths

MAX_TEMPOS_IN_A_BAR = 100
MAX_SETTING_CHARACTERS = 1000
NUMBER = r"[0-9]{1,4}(?:\.[0-9]{1,20})?"
QUARTERS = rf"(?:[0-9]{{1,12}}/[1-9][0-9]{{0,11}}|{NUMBER})"

_KEY = re.compile(
    r"(?:(?P<degree>[16])\s*=\s*)?(?P<before>[#$b♯♭升降])?\s*(?P<step>[a-g])(?P<after>[#$b♯♭])?"
    r"\s*(?:major|大调|调|(?P<minor>minor|m|小调))?(?![a-z])[\s,;]*",
    re.IGNORECASE,
)
_METRE = re.compile(r"[\s,;(]*([1-9][0-9]{0,2})\s*/\s*(128|64|32|16|[1248])(?![0-9])[\s,;)拍]*")
_FREE_METRES = ("free", "散板", "サ", "廿", "艹")
_BEATS = {"": 1, "♩": 1, "4": 1, "j": 1, "♪": 0.5, "8": 0.5, "2": 2}
_TEMPO = re.compile(
    rf"(?:(?P<beat>[♩♪248j]?)(?P<dot>\.?)\s*=\s*)?(?P<count>-?[0-9]+(?:\.[0-9]+)?)(?:\s*[-~]\s*{NUMBER})?"
    rf"(?:\s*bpm)?(?:@(?P<at>{QUARTERS}))?",
    re.IGNORECASE,
)
_TEMPO_WORDS = re.compile(r'"(.*)"')
_ALTERS = ACCIDENTALS | {"升": 1, "降": -1, "": 0}


def ticks_of(quarters: str) -> int:
    return round(Fraction(quarters) * QUARTER)


def typed_metre(metre: Metre) -> str:
    """One that jianpu does not have, such as 4/3, is written as free time."""
    typed = f"{metre.beats}/{metre.unit}"
    return typed if _METRE.fullmatch(typed) else _FREE_METRES[0]


class Settings:
    """Reads the setting typed at `source.text[start:end]` into the bar that it opens."""

    def __init__(self, source: Source, start: int, end: int, bar_number: int) -> None:
        self._source, self._start, self._end, self._bar_number = source, start, end, bar_number
        self._typed = source.text[start : min(end, start + MAX_SETTING_CHARACTERS)].strip()
        self._plain = half_width(self._typed)
        source.spend(len(self._typed))

    def read_key(self, bar: DraftBar) -> str:
        """A metre and a tempo may follow, as they do in print. Returns the tempo's words."""
        key = _KEY.match(self._plain)
        if not key:
            value = self._source.excerpt(self._start, self._end)
            cause = f"“{value}” is not a key. Write one such as D, F# or Bb."
            raise self._source.error("jianpu_bad_key", cause, self._start, self._bar_number, value=value)
        fifths = fifths_of(key["step"].upper(), _ALTERS[(key["before"] or key["after"] or "").lower()])
        if key["minor"] or key["degree"] == "6":
            fifths -= 3
        bar.fifths = writable_fifths(fifths)
        self._skip(key.end())
        self._read_metres(bar)
        return self.read_tempo(bar)

    def read_metre(self, bar: DraftBar) -> str:
        """A tempo may follow. Returns its words."""
        if self._plain.lower() in _FREE_METRES:
            bar.metres = ()
            return ""
        if not self._read_metres(bar):
            value = self._source.excerpt(self._start, self._end)
            cause = f"“{value}” is not a metre. Write one such as 2/4 or 6/8."
            raise self._source.error("jianpu_bad_metre", cause, self._start, self._bar_number, value=value)
        return self.read_tempo(bar)

    def read_tempo(self, bar: DraftBar) -> str:
        """A number, words or both. Returns the words, which may hold digits when they are in quotes."""
        quoted = _TEMPO_WORDS.search(self._plain)
        tempo = _TEMPO.search(self._plain, 0, quoted.start() if quoted else len(self._plain))
        words = self._typed
        if tempo:
            bpm = float(tempo["count"]) * _BEATS[(tempo["beat"] or "").lower()] * (1.5 if tempo["dot"] else 1)
            if not 1 <= bpm <= MAX_TYPED_BPM:
                cause = f"a tempo must be from 1 to {MAX_TYPED_BPM} quarter notes a minute."
                raise self._source.error("jianpu_bad_tempo", cause, self._start, self._bar_number, limit=MAX_TYPED_BPM)
            bar.tempos += (Tempo(ticks_of(tempo["at"] or "0"), bpm),)
            words = f"{words[: tempo.start()].rstrip(' (（')} {words[tempo.end() :].lstrip(' )）')}".strip()
        return self._source.unescape(self._typed[quoted.start(1) : quoted.end(1)] if quoted else words)

    def _read_metres(self, bar: DraftBar) -> bool:
        metres = []
        while metre := _METRE.match(self._plain):
            metres.append(Metre(int(metre[1]), int(metre[2])))
            self._skip(metre.end())
        if metres:
            bar.metres = tuple(metres)
        return bool(metres)

    def _skip(self, characters: int) -> None:
        self._typed, self._plain = self._typed[characters:], self._plain[characters:]
