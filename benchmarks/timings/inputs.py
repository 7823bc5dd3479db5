"""Synthetic files whose length follows the scale."""

from random import Random

from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.model import Score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from mused_engine.tables.writing import write_csv
from tests.synth import wav_bytes

WORDS = "好一朵美丽的茉莉花芬芳满枝桠又香又白人人夸让我来将你摘下送给别家"
NOTES_PER_LINE = 20
LINES, ROWS = 3, 40
"""At scale 1: of a song, which then lasts half a minute, and of a table."""


def song(lines: int, title: str = "Long song") -> str:
    """Lines of four bars with five notes each, no two alike, and a syllable on every note."""
    rng, text = Random(title), [f"B: {title}", "D: D", "P: 4/4", "J: 96"]
    for _ in range(lines):
        bars = ("{} ({}/ {}/) {} {},".format(*rng.sample("12356", 5)) for _ in range(4))
        text += [f"Q: {' | '.join(bars)} |", f"C: {''.join(rng.choices(WORDS, k=NOTES_PER_LINE))}"]
    return "\n".join(text)


def score(scale: int) -> Score:
    return read_jianpu_score(song(LINES * scale)).score


def hum(scale: int) -> bytes:
    """Five seconds at scale 1, so that ten times as much is within a hum's limit."""
    return bytes(wav_bytes(sing(passage_of(score(scale), bars=(1, 2 * scale)))))


def roster(scale: int) -> bytes:
    return write_csv(["学号", "姓名"], [[f"8{row:07}", f"虚构 {row}"] for row in range(ROWS * scale)])


def results(numbers: list[str]) -> bytes:
    """Of a study in which these students took part."""
    rng = Random(0)
    rows = [(one, "AB"[row % 2], rng.randint(40, 70), rng.randint(50, 90)) for row, one in enumerate(numbers)]
    return write_csv(["number", "group", "pre", "post"], rows)
