"""The words and signs of jianpu text. Each has several spellings, of which the first is the one to write."""

from collections.abc import Mapping
from typing import TypeVar

from mused_engine.score.model import Barline, Instrument, Mark, Sign

_Meaning = TypeVar("_Meaning")

REST, HIDDEN_REST, UNPITCHED = 0, 8, 9

STROKE_NAMES = {
    Mark.TUO: ("tuo", "托"),
    Mark.PI: ("pi", "劈"),
    Mark.MO: ("mo", "抹"),
    Mark.TIAO: ("tiao", "挑"),
    Mark.GOU: ("gou", "勾"),
    Mark.TI: ("ti", "剔"),
    Mark.DA: ("da", "打"),
    Mark.ZHAI: ("zhai", "摘"),
    Mark.DACUO: ("dacuo", "大撮"),
    Mark.XIAOCUO: ("xiaocuo", "小撮"),
    Mark.LIAN: ("lian", "连"),
    Mark.HUAZHI: ("huazhi", "花指", "花"),
    Mark.LUNZHI: ("lunzhi", "轮指", "轮"),
    Mark.SAOXIAN: ("saoxian", "扫弦", "扫"),
}
MARK_NAMES: dict[Mark, tuple[str, ...]] = {
    **{mark: (mark.value,) for mark in Mark},
    **STROKE_NAMES,
    Mark.TREMOLO: ("yaozhi", "摇指", "摇"),
    Mark.ARPEGGIO: ("payin", "琶音"),
    Mark.GLISSANDO_UP: ("shanggua", "上刮", "guazou", "刮奏"),
    Mark.GLISSANDO_DOWN: ("xiagua", "下刮"),
    Mark.PRESS: ("anyin", "按音", "按"),
    Mark.SLIDE_UP: ("shy", "shanghuayin", "上滑音", "上滑"),
    Mark.SLIDE_DOWN: ("xhy", "xiahuayin", "下滑音", "下滑"),
    Mark.SLIDE_RETURN: ("hhy", "huihuayin", "回滑音", "回滑"),
    Mark.VIBRATO: ("rouxian", "揉弦", "揉", "chanyin", "颤音"),
    Mark.DAB: ("dianyin", "点音"),
    Mark.HARMONIC: ("fanyin", "泛音"),
    Mark.FERMATA: ("yc", "延长"),
    Mark.TRILL: ("cy", "tr"),
    Mark.MORDENT: ("xby", "下波音"),
    Mark.INVERTED_MORDENT: ("sby", "上波音"),
    Mark.STACCATO: ("dy", "顿音"),
    Mark.ACCENT: ("zy", "重音"),
    Mark.TENUTO: ("bc", "保持"),
    Mark.BREATH: ("hx", "呼吸"),
    Mark.CRESCENDO: ("cresc", "渐强"),
    Mark.DIMINUENDO: ("dim", "渐弱"),
}
HAIRPINS = {"<": Mark.CRESCENDO, ">": Mark.DIMINUENDO, "!": Mark.HAIRPIN_END}
TEMPO_WORDS = {"rit": "rit.", "atempo": "a tempo"}
LAYOUT_NAMES = frozenset({"zkh", "ykh", "sbf"})
"""番茄简谱's brackets round an interlude and a system, which change nothing in the music."""

SIGN_NAMES = {
    Sign.SEGNO: ("hs",),
    Sign.CODA: ("coda",),
    Sign.TO_CODA: ("tocoda",),
    Sign.FINE: ("fine",),
    Sign.DA_CAPO: ("dc",),
    Sign.DAL_SEGNO: ("ds",),
}
EITHER_CODA = "ty"
"""番茄简谱 has one sign for both ends of the leap to a coda."""

INSTRUMENT_NAMES: dict[Instrument, tuple[str, ...]] = {
    "voice": ("voice", "人声"),
    "piano": ("piano", "钢琴"),
    "guzheng": ("guzheng", "古筝"),
}
STAFF_NAMES = {1: ("r", "右手", "右"), 2: ("l", "左手", "左")}
BARLINE_NAMES: dict[Barline, tuple[str, ...]] = {
    "single": ("|",),
    "double": ("||/", "‖/"),
    "final": ("||", "‖"),
    "hidden": ("|/", "|*"),
}
ACCIDENTAL_NAMES = {1: ("#", "♯"), -1: ("$", "b", "♭"), 0: ("=", "♮")}


def _by_name(names: Mapping[_Meaning, tuple[str, ...]]) -> dict[str, _Meaning]:
    return {name: meaning for meaning, spellings in names.items() for name in spellings}


MARKS = {mark.value: mark for mark in Mark} | _by_name(MARK_NAMES)
SIGNS = {sign.value: sign for sign in Sign} | _by_name(SIGN_NAMES)
INSTRUMENTS = _by_name(INSTRUMENT_NAMES)
STAVES = _by_name(STAFF_NAMES)
BARLINES = _by_name(BARLINE_NAMES)
ACCIDENTALS = _by_name(ACCIDENTAL_NAMES)
