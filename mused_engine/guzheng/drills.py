"""Drills: a one-bar figure moved along the strings, in phrases of four bars. Light enough for the web process."""

import random
import re
from dataclasses import dataclass
from typing import Literal

from mused_engine.guzheng.indicators import Indicator
from mused_engine.guzheng.instrument import STRINGS, Tuning
from mused_engine.score.jianpu.names import MARK_NAMES, STROKE_NAMES
from mused_engine.score.model import Mark
from mused_engine.score.spelling import Degree, degree_of, spell

FIGURES = {
    "tuo": ("1托 0托", "2/托 1/托 0托", "3/托 2/托 1//托 0//托 1/托"),
    "pi": ("0托 0劈", "1/托 1/劈 0/托 0/劈", "1//托 1//劈 1//托 1//劈 0/托 0/劈"),
    "mo": ("0抹 1抹", "0/抹 1/抹 2抹", "0/抹 1/抹 2//抹 3//抹 2/抹"),
    "tiao": ("0抹 0挑", "0/抹 0/挑 1/抹 1/挑", "0//抹 0//挑 0//抹 0//挑 1/抹 1/挑"),
    "gou": ("0勾 1勾", "0/勾 1/勾 2勾", "0/勾 2/勾 1/勾 3/勾"),
    "ti": ("0勾 0剔", "0/勾 0/剔 1/勾 1/剔", "0//勾 0//剔 0//勾 0//剔 1/勾 1/剔"),
    "da": ("0打 5托", "0/打 2/勾 3/抹 5/托", "0//打 2//勾 3//抹 5//托 0/打 5/托"),
    "zhai": ("0打 0摘", "0/打 0/摘 1打", "0/打 0/摘 1/打 1/摘"),
    "lian": ("2/托 1/连 0连", "0/抹 1/连 2/连 3/连", "4//托 3//连 2//连 1//连 0/抹 1/连"),
    "dacuo": ("[0 5]大撮 [0 5]大撮", "0/勾 5/托 [0 5]大撮", "[0 5]/大撮 3//抹 5//托 [1 6]/大撮 [0 5]/大撮"),
    "xiaocuo": ("[0 2]小撮 [0 2]小撮", "0/抹 2/托 [0 2]小撮", "[0 2]/小撮 [1 3]/小撮 0//抹 2//托 [0 2]/小撮"),
    "mo_tuo": ("0抹 1托", "0/抹 1/托 1/抹 2/托", "0//抹 1//托 0//抹 2//托 1/抹 3/托"),
    "gou_tuo": ("0勾 5托", "0/勾 5/托 1/勾 6/托", "0//勾 5//托 0//勾 5//托 2/勾 7/托"),
    "gou_tuo_mo_tuo": (
        "0/勾 5/托 4/抹 5/托",
        "0//勾 5//托 4//抹 5//托 [0 5]大撮",
        "0//勾 5//托 3//抹 5//托 1//勾 6//托 4//抹 6//托",
    ),
    "huazhi": ("0&托&花指 -", "1&托&花指 1/托 0/托", "1/&托&花指 0/抹 1/&托&花指 0/抹"),
    "glissando_up": ("1&抹&上刮 -", "0托 1&抹&上刮", "1&抹&上刮 0/抹 1/托"),
    "glissando_down": ("0&托&下刮 -", "1托 0&托&下刮", "0&托&下刮 0/抹 1/托"),
    "tremolo": ("0/托 0/劈 0摇指", "0摇指 -", "1摇指 0摇指"),
    "lunzhi": ("0轮指 0托", "1轮指 0轮指", "1/轮指 2/托 0/轮指 1/托"),
    "arpeggio": ("[0 2 3 5]琶音 -", "[0 2 3 5]琶音 4/抹 5/托", "[0 2 3 5]琶音 [1 3 4 6]琶音"),
    "saoxian": ("[0 1 2]扫弦 -", "[0 1 2]扫弦 5托", "[0 1 2]/扫弦 5/托 [0 1 2]/扫弦 5/托"),
    "press": ("1托 0+&托&按音", "1/托 0+/&托&按音 0托", "2/托 1/托 0+/&托&按音 1/托"),
    "slide_up": ("1托 0&托&上滑音", "0&托&上滑音 1/托 0/托", "0/&托&上滑音 1/托 1/&托&上滑音 2/托"),
    "slide_down": ("1托 0&托&下滑音", "1&托&下滑音 0/抹 1/托", "2/托 1/&托&下滑音 1/托 0/&托&下滑音"),
    "slide_return": ("0&托&回滑音 -", "1托 0&托&回滑音", "0/抹 2/托 1&托&回滑音"),
    "vibrato": ("0&托&揉弦 -", "0/抹 1/托 1&托&揉弦", "1&托&揉弦 0&托&揉弦"),
    "dab": ("0托 0&托&点音", "0/抹 1/托 1&托&点音", "1/&托&点音 2/托 0/&托&点音 1/托"),
    "harmonic": ("0托 0&托&泛音", "1&托&泛音 0&托&泛音", "1/托 1/&托&泛音 0/托 0/&托&泛音"),
}
"""A bar of 2/4 for each level, in jianpu, except that a digit counts strings upwards and + presses 3 to 4 or 6 to 7.

A technique is named after its mark, or after the marks of its figure in turn."""

RANGES = {"low": range(11), "middle": range(5, 16), "high": range(10, STRINGS), "whole": range(STRINGS)}
"""In strings counted from the lowest, as everything here is."""


@dataclass(frozen=True)
class Level:
    bpm: int
    phrases: int
    moves: tuple[int, ...]  # how far the hand may go from one bar to the next


LEVELS = {1: Level(60, 2, (1,)), 2: Level(66, 3, (1, 1, 2)), 3: Level(76, 4, (1, 2, 3))}

_RUN_ROOM = {"huazhi": (0, 5), "glissando_down": (0, 8), "glissando_up": (8, 0)}
"""The strings that a run needs below and above the note that it leads to."""
_PRESSED_DEGREES = (3, 6)
_FIGURES_IN_PHRASE = 3
_STRING = re.compile(r"(\d)(\+?)")


def technique_for(indicator: Indicator) -> str:
    return "_".join(indicator.drill)


def write_drill(
    technique: str, tuning: Tuning, *, compass: str, level: int, seed: int, language: Literal["en", "zh"] = "en"
) -> str:
    """Fingered jianpu. The same arguments give the same drill."""
    rng, plan = random.Random(seed), LEVELS[level]
    figures = FIGURES[technique][:level]
    places = _places(technique, figures, tuning, RANGES[compass])
    index, direction = rng.randrange(len(places)), rng.choice((-1, 1))
    lines = []
    for phrase in range(1, plan.phrases + 1):
        bars = []
        # The level's own figure opens each phrase, and an easier one may give the hand a rest before its close.
        for figure in [figures[-1]] * (_FIGURES_IN_PHRASE - 1) + [rng.choice(figures)]:
            place = places[index]
            bars.append(_bar(figure, place, tuning))
            if not 0 <= index + direction < len(places):
                direction = -direction
            index = min(max(index + direction * rng.choice(plan.moves), 0), len(places) - 1)
        last = place + int(_STRING.findall(figure)[-1][0])
        degree = 1 if phrase == plan.phrases else rng.choice((2, 5, 6))
        closes = [string for string in RANGES[compass] if _degree(string, tuning).number == degree]
        _, close = min((abs(string - last), string) for string in closes)
        lines.append(" | ".join([*bars, _bar("0托 -", close, tuning)]))
        direction = rng.choice((-1, 1))
    head = f"B: {_title(technique, level, seed, language)}\nI: guzheng\nD: {tuning.name}\nP: 2/4\nJ: {plan.bpm}\n\n"
    return head + " |\n".join(f"Q: {line}" for line in lines) + " ||\n"


def _places(technique: str, figures: tuple[str, ...], tuning: Tuning, strings: range) -> list[int]:
    """The strings that a figure's 0 may stand for."""
    span = max(int(digit) for figure in figures for digit, _ in _STRING.findall(figure))
    below, above = _RUN_ROOM.get(technique, (0, 0))
    places = range(max(strings.start, below), min(strings.stop, STRINGS - above) - span)
    return [place for place in places if technique != Mark.PRESS or _degree(place, tuning).number in _PRESSED_DEGREES]


def _degree(string: int, tuning: Tuning) -> Degree:
    return degree_of(spell(tuning.pitch_of(STRINGS - string), tuning.fifths), tuning.fifths)


def _bar(figure: str, place: int, tuning: Tuning) -> str:
    def note(typed: re.Match[str]) -> str:
        number, _, octave = _degree(place + int(typed[1]), tuning)
        return str(number + len(typed[2])) + "'" * octave + "," * -octave

    return _STRING.sub(note, figure)


def _title(technique: str, level: int, seed: int, language: str) -> str:
    if language == "en":
        return f"{technique.replace('_', ' ').capitalize()} drill, level {level}, no. {seed}"
    names = STROKE_NAMES | MARK_NAMES
    marks = [technique] if technique in names else technique.split("_")
    name = "".join(next(name for name in names[Mark(mark)] if not name.isascii()) for mark in marks)
    return f"{name}练习 {level} 级 第 {seed} 号"
