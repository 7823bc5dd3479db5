"""A first guess at a track's dance, from its tempo and metre alone."""

import math
from collections.abc import Sequence
from typing import Annotated

import msgspec

from apps.dance.models import StyleTable
from mused_engine.dance.corrections import MAX_STYLE_LENGTH, PLAIN, Tempo
from mused_engine.metres import Metre

TOLERANCE = 0.06
"""A tempo this share outside a dance's range still fits it by 60%: recordings stray from the book."""

OTHER = 0.1
"""The weight of "none of these", so that a lone poor fit is not reported as a certainty."""

LEAST_PROBABILITY = 0.03


class Dance(msgspec.Struct, frozen=True):
    name: Annotated[str, msgspec.Meta(min_length=1, max_length=MAX_STYLE_LENGTH, pattern=PLAIN)]
    name_zh: Annotated[str, msgspec.Meta(max_length=MAX_STYLE_LENGTH, pattern=PLAIN)]  # or blank
    metres: Annotated[tuple[Metre, ...], msgspec.Meta(min_length=1, max_length=4)]
    slowest_bpm: Tempo
    fastest_bpm: Tempo


BUILT_IN = (
    Dance("Chinese classical, slow", "古典舞慢板（身韵）", (2, 4), 44, 72),
    Dance("Dai dance", "傣族舞", (2, 4), 66, 96),
    Dance("Mongolian dance", "蒙古族舞", (2, 4), 72, 108),
    Dance("Tibetan xianzi", "藏族弦子", (2, 4), 60, 84),
    Dance("Tibetan tap (duixie)", "藏族踢踏（堆谐）", (2, 4), 112, 144),
    Dance("Uyghur sanam", "维吾尔族赛乃姆", (2, 4), 88, 120),
    Dance("Korean gutgeori", "朝鲜族古格里", (6,), 44, 72),
    Dance("Yangge", "秧歌", (2, 4), 100, 140),
    Dance("Square dancing (guangchang wu)", "广场舞", (4,), 116, 136),
    Dance("Slow waltz", "慢华尔兹（慢三）", (3,), 78, 96),
    Dance("Minuet", "小步舞", (3,), 104, 132),
    Dance("Mazurka", "玛祖卡", (3,), 132, 162),
    Dance("Viennese waltz", "维也纳华尔兹（快三）", (3,), 162, 186),
    Dance("Foxtrot", "狐步", (4,), 112, 120),
    Dance("Tango", "探戈", (2, 4), 124, 132),
    Dance("Quickstep", "快步", (4,), 192, 208),
    Dance("Rumba", "伦巴", (4,), 96, 108),
    Dance("Cha-cha", "恰恰", (4,), 120, 128),
    Dance("Samba", "桑巴", (2,), 96, 104),
    Dance("Jive", "牛仔", (4,), 164, 180),
    Dance("Polka", "波尔卡", (2,), 112, 132),
    Dance("Jig or tarantella", "吉格或塔兰泰拉", (6,), 108, 160),
    Dance("Hip-hop", "街舞", (4,), 84, 104),
)


class Dances(msgspec.Struct, frozen=True):
    revision: Annotated[int, msgspec.Meta(ge=0)]  # When saving, that of the table that was edited.
    dances: Annotated[tuple[Dance, ...], msgspec.Meta(max_length=200)]


def school_dances() -> Dances:
    table = StyleTable.objects.first()
    return Dances(table.revision, msgspec.convert(table.dances, tuple[Dance, ...])) if table else Dances(0, BUILT_IN)


def guess_styles(
    tempo_bpm: float | None, beats_per_bar: int | None, dances: Sequence[Dance] | None = None
) -> list[tuple[str, float]]:
    """Names and probabilities, best first. Without `dances` it reads the school's table."""
    if tempo_bpm is None:
        return []
    table = school_dances().dances if dances is None else dances
    fits = {dance.name: _fit(dance, tempo_bpm) for dance in table if beats_per_bar in (None, *dance.metres)}
    total = sum(fits.values()) + OTHER
    shares = [(name, fit / total) for name, fit in fits.items() if fit / total >= LEAST_PROBABILITY]
    return sorted(shares, key=lambda share: -share[1])


def best_style(tempo_bpm: float | None, beats_per_bar: int | None, dances: Sequence[Dance]) -> str:
    """Blank where no dance fits."""
    return next((name for name, _ in guess_styles(tempo_bpm, beats_per_bar, dances)), "")


def _fit(dance: Dance, tempo_bpm: float) -> float:
    """Of two dances that both allow the tempo, the one whose usual tempo is nearer fits a little better."""
    slowest, fastest, tempo = map(math.log, (dance.slowest_bpm, dance.fastest_bpm, tempo_bpm))
    outside, off_centre = max(slowest - tempo, tempo - fastest, 0), abs(tempo - (slowest + fastest) / 2)
    return math.exp(-0.5 * (outside / TOLERANCE) ** 2 - off_centre)
