"""What follows a digit: octave dots, accidentals, underlines, dots, a tie and exact values in braces."""

import re
from functools import lru_cache

from mused_engine.score.jianpu.draft import Head
from mused_engine.score.jianpu.names import ACCIDENTALS, HIDDEN_REST, REST, UNPITCHED
from mused_engine.score.jianpu.settings import NUMBER, QUARTERS, ticks_of
from mused_engine.score.model import QUARTER

_CENTS = rf"\{{([+-]{NUMBER})\}}"
_LENGTH = rf"\{{({QUARTERS})\}}"
SUFFIX = rf"(?:[',/.#$=b♯♭♮_]|\{{(?:[+-]{NUMBER}|{QUARTERS})\}})"
_DIGIT = re.compile("[0-9xX]")
_BRACES = re.compile(r"\{.*?\}")


@lru_cache(maxsize=4096)
def read_note(typed: str) -> tuple[int, tuple[Head, ...], int]:
    """The digit, heads and ticks of a note such as `5,/.`. A piece has few different ones, hence the cache."""
    before, after = _DIGIT.split(typed, maxsplit=1)
    character = typed[len(before)]
    digit = int(character) if character.isdigit() else UNPITCHED
    heads = () if digit in (REST, HIDDEN_REST, UNPITCHED) else (suffixed_head(Head(digit), before + after),)
    return digit, heads, suffixed_ticks(QUARTER, after)


def suffixed_head(head: Head, suffixes: str) -> Head:
    cents = re.search(_CENTS, suffixes)
    accidentals = [ACCIDENTALS[sign] for sign in suffixes if sign in ACCIDENTALS]
    return Head(
        head.number,
        head.octave + suffixes.count("'") - suffixes.count(","),
        sum(accidentals) if accidentals else head.accidental,
        float(cents[1]) if cents else head.cents,
        head.tied or "_" in suffixes,
        head.finger,
    )


@lru_cache(maxsize=4096)
def suffixed_ticks(ticks: int, suffixes: str) -> int:
    if length := re.search(_LENGTH, suffixes):
        return ticks_of(length[1])
    signs = _BRACES.sub("", suffixes)
    ticks >>= signs.count("/")
    return 2 * ticks - (ticks >> signs.count("."))
