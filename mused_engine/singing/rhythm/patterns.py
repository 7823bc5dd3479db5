"""Rhythms to read or echo, written as jianpu. Each level brings one new thing, and keeps the easier ones."""

from dataclasses import dataclass
from random import Random
from typing import Literal

Language = Literal["en", "zh"]
Cell = tuple[str, int]
"""A figure and its length in beats. One of two beats starts on a strong beat."""

QUARTER, HALF, EIGHTHS = ("X", 1), ("X -", 2), ("X/ X/", 1)
REST, DOTTED, SIXTEENTHS = ("0", 1), ("X. X/", 2), ("X// X// X// X//", 1)
SYNCOPE, LONG, THREE = ("X/ X X/", 2), ("X.", 1), ("X/ X/ X/", 1)


@dataclass(frozen=True)
class Level:
    names: dict[Language, str]
    new: tuple[Cell, ...]  # Here and below, what is listed twice is drawn twice as often.
    known: tuple[Cell, ...]
    bpm: int
    metres: tuple[str, ...] = ("4/4", "4/4", "4/4", "3/4", "2/4")


LEVELS = dict(
    enumerate(
        [
            Level({"en": "Quarters and halves", "zh": "四分与二分音符"}, (HALF,), (QUARTER,), 84, ("4/4",)),
            Level({"en": "Eighths", "zh": "八分音符"}, (EIGHTHS,), (QUARTER, QUARTER, HALF), 80),
            Level({"en": "Rests", "zh": "休止符"}, (REST, REST, ("X/ 0/", 1)), (QUARTER, EIGHTHS), 80),
            Level(
                {"en": "Sixteenths", "zh": "十六分音符"},
                (SIXTEENTHS, ("X/ X// X//", 1), ("X// X// X/", 1)),
                (QUARTER, QUARTER, EIGHTHS, REST),
                66,
            ),
            Level(
                {"en": "Dots", "zh": "附点"}, (DOTTED, DOTTED, ("X/. X//", 1)), (QUARTER, QUARTER, EIGHTHS, REST), 72
            ),
            Level(
                {"en": "Syncopation", "zh": "切分"},
                (SYNCOPE, SYNCOPE, SYNCOPE, ("0/ X/", 1), ("0/ X/", 1), ("X// X/ X//", 1)),
                (QUARTER, QUARTER, EIGHTHS, DOTTED),
                72,
            ),
            Level({"en": "Triplets", "zh": "三连音"}, (("(yX/ X/ X/)", 1),), (QUARTER, QUARTER, EIGHTHS, REST), 69),
            Level(
                {"en": "Six-eight time", "zh": "八六拍"},
                (("X X/", 1), ("X/. X// X/", 1), ("X/ 0/ X/", 1)),
                (LONG, THREE, THREE),
                84,
                ("6/8",),
            ),
        ],
        start=1,
    )
)
LENGTHS_BARS = (2, 4, 8)
MAX_SEED = 9999
NEW_SHARE = 0.35
TRIES = 20


def write_pattern(level: int, *, bars: int = 4, seed: int = 1, language: Language = "en") -> str:
    """A phrase that states a bar, comes back to it halfway, and closes on a long note."""
    chosen, rng = LEVELS[level], Random(f"{level} {bars} {seed}")
    metre = rng.choice(chosen.metres if bars > 2 else chosen.metres[:1])
    beats = 2 if metre == "6/8" else int(metre[0])
    written: list[str] = []
    for place in range(bars - 1):
        if place and place == bars // 2:
            written.append(written[0])
        else:
            written.append(_next_bar(chosen, beats, written, rng))
    close = LONG if metre == "6/8" else HALF if beats > 2 else QUARTER
    written.append(_text([*_fill(chosen, beats - close[1], rng), close]))
    title = f"{chosen.names[language]} {seed}"
    lines = [" | ".join(written[first : first + 4]) for first in range(0, bars, 4)]
    return f"B: {title}\nP: {metre}\nJ: {chosen.bpm}\nI: piano\nQ: " + " |\nQ: ".join(lines) + " ||\n"


def _next_bar(level: Level, beats: int, written: list[str], rng: Random) -> str:
    def merit(cells: list[Cell]) -> tuple[bool, ...]:
        """Every other bar shows what is new. Then a bar should be fresh, and have some contrast."""
        teaches = len(written) % 2 == 1 or any(cell in level.new for cell in cells)
        return teaches, _text(cells) not in written, len(set(cells)) > 1

    return _text(max((_fill(level, beats, rng) for _ in range(TRIES)), key=merit))


def _fill(level: Level, beats: int, rng: Random) -> list[Cell]:
    """A bar begins with a stroke, and has no two rests in a row."""
    cells: list[Cell] = []
    while (filled := sum(length for _, length in cells)) < beats:
        text, length = cell = rng.choice(level.new if rng.random() < NEW_SHARE else level.known)
        fits = filled + length <= beats and not (length == 2 and filled % 2 and beats != 3)
        if fits and not (text.startswith("0") and (not cells or "0" in cells[-1][0])):
            cells.append(cell)
    return cells


def _text(cells: list[Cell]) -> str:
    return " ".join(text for text, _ in cells)
