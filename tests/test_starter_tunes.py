import re
from itertools import combinations, pairwise
from pathlib import Path

import pytest

from mused_engine.score.jianpu.reader import read_jianpu
from mused_engine.score.playing import play_order
from mused_engine.score.tune import melody_of

PATHS = sorted((Path(__file__).resolve().parents[1] / "apps" / "library" / "starter").glob("*.jps"))


def read(path):
    return read_jianpu(path.read_text(encoding="utf-8"))


def pitches(path):
    return melody_of(read(path).score).notes["pitch"].tolist()


def test_library_has_the_songs_that_everyone_hums():
    assert len(PATHS) >= 44
    assert {"twinkle-twinkle", "happy-birthday", "brother-john", "london-bridge"} <= {path.stem for path in PATHS}


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_tune_is_complete_and_singable(path):
    reading = read(path)
    score = reading.score
    assert reading.warnings == play_order(score).warnings == ()
    assert re.search("[\u4e00-\u9fff]", score.title)
    assert re.match("[A-Z]", score.subtitles[0])
    assert score.credits
    assert score.tempos
    assert 53 <= min(pitches(path)) < max(pitches(path)) <= 81


@pytest.mark.parametrize("path", PATHS, ids=lambda path: path.stem)
def test_words_fall_on_sung_notes(path):
    notes = read(path).score.parts[0].lines[0].notes
    assert not any(note.lyrics for note in notes if not note.tones)
    assert not any(note.lyrics for before, note in pairwise(notes) if before.tones and before.tones[0].tied)


def test_no_two_are_the_same_tune():
    def figures(path):
        steps = [after - before for before, after in pairwise(pitches(path))]
        return {tuple(steps[start : start + 5]) for start in range(len(steps) - 4)}

    tunes = {path.stem: figures(path) for path in PATHS}
    for one, other in combinations(tunes, 2):
        assert len(tunes[one] & tunes[other]) < len(tunes[one] | tunes[other]) / 4, (one, other)
