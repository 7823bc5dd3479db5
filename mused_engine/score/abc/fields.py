"""The values of ABC's fields: keys, metres, unit lengths, tempos and text."""

import html
import re
import unicodedata
from dataclasses import dataclass, field

from mused_engine.score.abc.draft import Log, excerpt
from mused_engine.score.model import MAX_TYPED_BPM, QUARTER, Metre
from mused_engine.score.spelling import LETTERS, fifths_of, signature_alter, writable_fifths

WHOLE = 4 * QUARTER
ACCIDENTALS = {"^": 1, "^^": 2, "_": -1, "__": -2, "=": 0, "^/": 0.5, "_/": -0.5}
_MODES = {"lyd": 1, "mix": -1, "dor": -2, "m": -3, "min": -3, "aeo": -3, "phr": -4, "loc": -5}
_KEY = re.compile(r"([A-G]|[a-g](?![a-z]{3}|lef))([#b♯♭]?)\s*(?i:(maj|ion|lyd|mix|dor|min|aeo|phr|loc)[a-z]*|(m)\b)?")
_GERMAN_KEYS = {"H": "B", "Es": "Eb", "As": "Ab"}
_KEY_ACCIDENTAL = re.compile(r"(\^\^|__|[_^=])([A-Ga-g])")
_PROPERTY = re.compile(r'(?<![a-z])([a-z]{2,9})=("[^"]*"|\S*)')
_CLEF = re.compile(r"(?:treble|alto|tenor|bass|perc|clef=[A-Za-z]+)[1-5]?([+-]8)?")
_METRE = re.compile(r"\(?((?:[0-9]{1,2}\+){0,8}[1-9][0-9]?)\)?\s*/\s*(64|32|16|[1248])(?![0-9])")
_FRACTION = r"([1-9][0-9]{0,2})\s*/\s*([1-9][0-9]{0,2})"
_TEMPO = re.compile(r"(?:([^=]*)=)?\s*([0-9]{1,9}(?:\.[0-9]+)?)")
_ACCENTS = {"`": 0x300, "'": 0x301, "^": 0x302, "~": 0x303, '"': 0x308, "c": 0x327, "v": 0x30C}
_LIGATURES = {"ss": "ß", "ae": "æ", "AE": "Æ", "oe": "œ", "OE": "Œ", "aa": "å", "AA": "Å", "/o": "ø", "/O": "Ø"}
_ESCAPE = re.compile(
    rf"\\(?:u(?![dD][89a-fA-F]|0000)([0-9a-fA-F]{{4}})|({'|'.join(_LIGATURES)})|([`'^~\"cv])([A-Za-z])|([\\%&\"-]))"
    r"|&#?\w{2,8};"
)


def plain_text(typed: str) -> str:
    r"""With ABC's spellings of other characters undone: `\'e`, `&eacute;` and `\u00e9` are all é."""
    return _ESCAPE.sub(_character, typed)


def _character(escape: re.Match[str]) -> str:
    code, ligature, accent, letter, itself = escape.groups()
    if accent:
        return unicodedata.normalize("NFC", letter + chr(_ACCENTS[accent]))
    return chr(int(code, 16)) if code else _LIGATURES.get(ligature) or itself or html.unescape(escape[0])


@dataclass
class Settings:
    """What is in force in one voice."""

    metre: Metre | None = None
    unit: int = 0  # the ticks of a letter with no length; 0 until the header ends
    fifths: int = 0
    alters: dict[str, float] = field(default_factory=dict)  # by letter
    octaves: int = 0
    clef_octaves: int = 0
    semitones: int = 0
    name: str = ""

    def read(self, kind: str, value: str, log: Log) -> None:
        """Applies a K:, M: or L: field."""
        {"K": self._read_key, "M": self._read_metre, "L": self._read_unit}[kind](value, log)

    def end_header(self) -> None:
        is_short = self.metre and self.metre.ticks < 3 * QUARTER
        self.unit = self.unit or WHOLE // (16 if is_short else 8)

    def read_properties(self, value: str) -> str:
        """Those of a K: or V: field. Returns what else it holds."""
        for name, typed in _PROPERTY.findall(value):
            number = int(typed) if re.fullmatch("[+-]?[0-9]{1,2}", typed) else 0
            if name in ("name", "nm"):
                self.name = plain_text(typed.strip('"'))
            elif name == "octave":
                self.octaves = number
            elif name == "transpose":
                self.semitones = number
        if clef := _CLEF.search(re.sub('"[^"]*"', "", value)):
            self.clef_octaves = int(clef[1] or 0) // 8
        return _CLEF.sub("", _PROPERTY.sub("", value)).strip()

    def _read_key(self, value: str, log: Log) -> None:
        rest = self.read_properties(value)
        if key := _KEY.match(_GERMAN_KEYS.get(rest, rest)):
            fifths = fifths_of(key[1].upper(), (key[2] in ("#", "♯")) - (key[2] in ("b", "♭")))
            mode = key[3].lower() if key[3] else key[4] or ""  # a lone capital M is major
            fifths += _MODES.get(mode, 0)
        elif rest.lower() in ("hp", "none"):
            fifths = 2 * (rest.lower() == "hp")  # the Highland pipes play F sharp and C sharp
        elif rest:
            value = excerpt(value)
            raise log.error("abc_bad_key", f"“{value}” is not a key. Write one such as G, Bb or Ador.", value=value)
        else:
            return
        self.fifths = writable_fifths(fifths)
        self.alters = {} if "exp" in rest else {letter: signature_alter(letter, fifths) for letter in LETTERS}
        self.alters |= {letter.upper(): ACCIDENTALS[sign] for sign, letter in _KEY_ACCIDENTAL.findall(rest)}

    def _read_metre(self, value: str, log: Log) -> None:
        if metre := _METRE.search(value):
            self.metre = Metre(sum(map(int, metre[1].split("+"))), int(metre[2]))
        elif value.upper() in ("C", "C|"):
            self.metre = Metre(2, 2) if "|" in value else Metre(4, 4)
        elif value.lower() in ("", "none", "free"):
            self.metre = None
        else:
            value = excerpt(value)
            raise log.error("abc_bad_metre", f"“{value}” is not a metre. Write one such as 6/8 or C.", value=value)

    def _read_unit(self, value: str, log: Log) -> None:
        unit = re.match(_FRACTION, "1/1" if value == "1" else value)
        if not unit:
            value = excerpt(value)
            raise log.error("abc_bad_unit", f"“{value}” is not a note length. Write one such as 1/8.", value=value)
        self.unit = WHOLE * int(unit[1]) // int(unit[2])


def read_tempo(value: str, unit: int, log: Log) -> tuple[float, str]:
    """Quarter notes a minute, or 0 for none, and the words. A bare number counts unit lengths."""
    words = " ".join(re.findall('"([^"]*)"', value))
    figures = re.sub('"[^"]*"', "", value).strip()
    tempo = _TEMPO.match(figures)
    if not tempo:
        return 0, plain_text(words or figures)
    beat = sum(WHOLE * int(above) / int(below) for above, below in re.findall(_FRACTION, tempo[1] or ""))
    if old_style := re.fullmatch(r"C([1-9])\s*", tempo[1] or ""):
        beat = unit * int(old_style[1])
    bpm = float(tempo[2]) * (beat or unit) / QUARTER
    if not 1 <= bpm <= MAX_TYPED_BPM:
        log.unknown(figures)
        bpm = 0
    return bpm, plain_text(words)
