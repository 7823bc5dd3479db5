from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.guzheng.drills import FIGURES, LEVELS, RANGES, technique_for, write_drill
from mused_engine.guzheng.indicators import CATALOGUE
from mused_engine.guzheng.instrument import STRINGS, TUNINGS, tuning_of
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.jianpu.names import STROKE_NAMES
from mused_engine.score.model import QUARTER, Mark
from mused_engine.score.playback import playback_of

COURSE = sorted((Path(__file__).parents[3] / "apps" / "guzheng" / "course").glob("*.jps"))
PLUCKS = {*STROKE_NAMES, Mark.TREMOLO, Mark.ARPEGGIO}
SPANS = {Mark.DACUO: {5}, Mark.XIAOCUO: {1, 2, 3}}


def playable_notes(jianpu, tuning):
    """The notes of a text, which must read cleanly and be fingered for one hand on this tuning."""
    reading = read_jianpu_score(jianpu)
    assert reading.warnings == ()
    assert tuning_of(reading.score) == tuning
    [part] = reading.score.parts
    assert part.instrument == "guzheng"
    notes = [note for note in part.lines[0].notes if note.tones]
    for note in notes:
        places = [tuning.place(tone.pitch, bar=0) for tone in note.tones]
        span = places[0].string - places[-1].string
        assert PLUCKS & set(note.marks)
        assert any(place.pressed for place in places) == (Mark.PRESS in note.marks)
        assert span <= 5
        assert all(span in spans for mark, spans in SPANS.items() if mark in note.marks)
    # Runs sound strings that are not written.
    assert all(tuning.find(note.pitch) for note in playback_of(reading.score).parts[0].notes)
    return notes


@pytest.mark.parametrize("technique", FIGURES)
@settings(max_examples=15, derandomize=True, deadline=None)
@given(*(st.sampled_from(list(each)) for each in (TUNINGS.values(), RANGES, LEVELS)), st.integers(1, 9999))
def test_drill_is_playable_fills_its_bars_and_holds_its_technique(technique, tuning, compass, level, seed):
    jianpu = write_drill(technique, tuning, compass=compass, level=level, seed=seed, language="zh")
    notes = playable_notes(jianpu, tuning)
    bars = 4 * LEVELS[level].phrases
    assert sum(note.duration for note in notes) == bars * 2 * QUARTER
    assert all(STRINGS - tuning.find(tone.pitch).string in RANGES[compass] for note in notes for tone in note.tones)
    assert "_".join(mark for note in notes for mark in note.marks).count(technique) >= bars * 3 // 4
    assert (notes[-1].tones[0].pitch - 7 * tuning.fifths) % 12 == 0


def test_every_indicator_has_a_drill():
    assert {technique_for(indicator) for indicator in CATALOGUE} <= FIGURES.keys()


def test_seed_decides_the_drill():
    def music(seed):
        return write_drill("mo_tuo", TUNINGS["D"], compass="middle", level=2, seed=seed).partition("Q:")[2]

    assert music(7) == music(7)
    assert len({music(seed) for seed in range(20)}) == 20


def test_course_is_playable_and_covers_the_techniques():
    assert len(COURSE) == 24
    notes = [note for path in COURSE for note in playable_notes(path.read_text(encoding="utf-8"), TUNINGS["D"])]
    beyond_beginners = {"tiao", "ti", "zhai", "saoxian", "dab", "harmonic"}
    assert {mark for note in notes for mark in note.marks} == FIGURES.keys() & set(Mark) - beyond_beginners
