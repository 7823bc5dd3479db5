from pathlib import Path

import pytest
from hypothesis import given, settings

from mused_engine.score.formats import read_score, write_score
from mused_engine.score.jianpu.reader import read_jianpu
from mused_engine.score.jianpu.writer import write_jianpu
from tests.engine.score.strategies import essence, scores

STARTER = Path(__file__).resolve().parents[3] / "apps" / "library" / "starter"


def slurs(score):
    lines = [line for part in score.parts for line in part.lines]
    return [
        ([n.onset for n in line.notes if n.slurs_opened], sum(n.slurs_closed for n in line.notes)) for line in lines
    ]


def headings(score):
    parts = [(part.name, part.instrument) for part in score.parts]
    return score.title, score.subtitles, score.credits, score.tempo_text, parts


@settings(max_examples=120, derandomize=True, deadline=None)
@given(scores())
def test_any_score_comes_back_from_its_text(score):
    reading = read_jianpu(write_jianpu(score))
    assert essence(reading.score) == essence(score)
    assert slurs(reading.score) == slurs(score)
    assert headings(reading.score) == headings(score)
    assert {warning.code for warning in reading.warnings} <= {"jianpu_bar_length"}


@pytest.mark.parametrize(
    "music",
    [
        "Q: 5, | 1 (2/ 3/) | (y1/ 2/ 3/) (4# | 4) 4# | 0 0 |\nC: 好 一朵@ 茉莉花啊\n\nQ: 1 - ||\n",
        'Q: |: 1 1 |["1" 2 - :|]["2" (s3 3) ||]\nC: Twin-kle, star\nC: @ {a b}\n',
        'Q1R"钢琴": [1&1 3&3] 5&mf[6] |"d:G" 1\'. 7/ ||\nQ1L:     1, -              |      8 5,   ||\n',
    ],
)
def test_tidy_text_is_written_as_it_was_typed(music):
    text = f"B: 歌\nD: Bb\nP: 2/4\nJ: 72 中速\n\n{music}"
    assert write_jianpu(read_jianpu(text).score) == text


def test_a_voice_is_left_out_of_the_systems_in_which_it_is_silent():
    score = read_jianpu("P: 1/4\nQ1: " + "1 | " * 12 + "\nQ2: " + "8 | " * 11 + "3 |").score
    text = write_jianpu(score)
    assert (text.count("Q1:"), text.count("Q2:")) == (3, 2)
    assert read_jianpu(text).score == score


def test_the_starter_tunes_come_back_from_a_file():
    paths = sorted(STARTER.rglob("*.jps"))
    assert paths
    for path in paths:
        score = read_score(path.read_bytes(), path.name).score
        assert essence(read_score(write_score(score, ".jps"), "a.jps").score) == essence(score), path.name
