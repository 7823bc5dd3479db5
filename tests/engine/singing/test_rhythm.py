import io

import numpy as np
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from mused_engine.audio.decode import Audio
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from mused_engine.score.unpitched import with_strokes_sounded
from mused_engine.singing.rhythm.assess import Beat, assess_recording, assess_strokes
from mused_engine.singing.rhythm.onsets import find_onsets
from mused_engine.singing.rhythm.patterns import LENGTHS_BARS, LEVELS, write_pattern
from mused_engine.singing.rhythm.synthetic import RATE, Room, perform_in
from tests.synth import wav_bytes

quick = settings(max_examples=40, deadline=None, derandomize=True)
patterns = st.builds(write_pattern, st.sampled_from(list(LEVELS)), seed=st.integers(1, 9999))


def passage(jianpu):
    return passage_of(with_strokes_sounded(read_jianpu_score(jianpu).score))


STUDY = passage("P: 4/4\nJ: 80\nQ: X X/ X/ 0 X | X. X/ X 0 | X/ X/ X 0 X | X/ X X/ X - ||")
EXACT_S = 1 + STUDY.onsets_s
ROWS = np.arange(len(STUDY))
RESTS_PASSED = np.searchsorted([3, 7, 10], ROWS, side="right")


def performed(onsets_s=EXACT_S, room=None, **how):
    return perform_in(room or Room(), onsets_s, rng=np.random.default_rng(1), **how)


def codes(assessment):
    return [remark.code for remark in assessment.remarks]


@pytest.mark.parametrize("sound", ["clap", "knock", "chant"])
def test_each_stroke_is_found_once_though_the_click_is_louder(sound):
    audio = performed(sound=sound, beeps_s=np.arange(0.25, 12, 0.75))
    assert find_onsets(audio) == pytest.approx(EXACT_S, abs=0.025)


@pytest.mark.parametrize("sound", ["clap", "chant"])
def test_a_take_may_begin_on_its_first_stroke(sound):
    assert find_onsets(performed(np.arange(4) / 2, sound=sound)) == pytest.approx([0, 0.5, 1, 1.5], abs=0.025)


@pytest.mark.parametrize(
    "room", [Room(echo_s=0.12, echo_db=-8), Room(reverberation_s=1.2, reverberation_db=2), Room(noise_db=-16)]
)
def test_echoes_reverberation_and_noise_are_not_claps(room):
    assert find_onsets(performed(room=room)) == pytest.approx(EXACT_S, abs=0.015)


@pytest.mark.parametrize(
    ("audio", "code"),
    [
        (Audio(np.zeros(RATE, np.float32), RATE), "audio_silent"),
        (Audio(np.random.default_rng(0).normal(0, 0.1, 4 * RATE).astype(np.float32), RATE), "rhythm_too_little"),
        (performed(np.array([6.0]), beeps_s=np.arange(0.25, 6, 0.75)), "rhythm_too_little"),
        (performed(np.random.default_rng(0).uniform(0.08, 0.3, 90).cumsum()), "rhythm_not_found"),
        (performed(np.random.default_rng(1).uniform(0.12, 0.5, 24).cumsum()), "rhythm_not_found"),
    ],
    ids=["silence", "noise", "only the click", "applause", "the pace of talk"],
)
def test_a_take_that_is_no_attempt_gets_a_reason_and_no_score(audio, code):
    result = assess_recording(io.BytesIO(wav_bytes(audio)), STUDY)
    assert (result.score, result.doubt.code, {note.verdict for note in result.notes}) == (None, code, {"unsure"})


@quick
@given(patterns, st.floats(0.7, 1.4), st.data())
def test_a_missing_and_an_extra_stroke_do_not_shift_the_rest(jianpu, stretch, data):
    written = passage(jianpu)
    missing, before_extra = (data.draw(st.integers(1, len(written) - 2)) for _ in range(2))
    assume(abs(missing - before_extra) > 2)  # Side by side, they are one misplaced stroke.
    meant_s = 1 + stretch * written.onsets_s + np.random.default_rng(0).normal(0, 0.01, len(written))
    strokes_s = np.append(np.delete(meant_s, missing), meant_s[before_extra : before_extra + 2].mean())

    notes = assess_strokes(strokes_s, written).notes

    heard_s = [None if row == missing else pytest.approx(time_s, abs=0.001) for row, time_s in enumerate(meant_s)]
    assert [note.heard_s for note in notes] == heard_s
    assert [row for row, note in enumerate(notes) if note.techniques] == [before_extra]
    assert {note.timing for note in notes} == {None, "on_time"}


@quick
@given(patterns, st.floats(0, 2), st.integers(0, 99))
def test_an_uneven_take_scores_the_same_when_it_is_delayed(jianpu, delay_s, seed):
    written = passage(jianpu)
    strokes_s = 1 + written.onsets_s + np.random.default_rng(seed).normal(0, 0.04, len(written))
    scores = [assess_strokes(strokes_s + wait_s, written).score for wait_s in (0, delay_s)]
    assert scores[1] == pytest.approx(scores[0], abs=2)


@settings(quick, max_examples=4)
@given(st.integers(1, 2 * RATE))
def test_a_recording_scores_the_same_when_it_is_delayed(samples):
    take = performed(EXACT_S + np.random.default_rng(2).normal(0, 0.05, len(STUDY))).samples
    scores = [assess_strokes(find_onsets(Audio(np.pad(take, (wait, 0)), RATE)), STUDY).score for wait in (0, samples)]
    assert scores[1] == pytest.approx(scores[0], abs=2)


@quick
@given(st.lists(st.floats(0, 30), max_size=40), st.sampled_from([STUDY, passage("Q: X"), passage("Q: X X")]))
def test_any_taps_give_a_score_or_a_reason(taps_s, written):
    result = assess_strokes(np.array(taps_s), written, beat=Beat(0.2, calibrated=True, clicked=False))
    assert result.doubt or all(0 <= share <= 1 for share in [result.score / 100, *result.indicators.values()])


def test_an_early_and_a_late_stroke_are_marked_alone():
    result = assess_strokes(EXACT_S + 0.15 * (ROWS == 4) - 0.12 * (ROWS == 12), STUDY)
    off = {row: (note.timing, note.timing_ms) for row, note in enumerate(result.notes) if note.timing != "on_time"}
    assert (off, result.practise_bars) == ({4: ("late", 150), 12: ("early", -120)}, (2, 4))


@pytest.mark.parametrize(
    ("strokes_s", "remarks"),
    [
        (EXACT_S, []),
        (EXACT_S - 0.01 * EXACT_S**2, ["rhythm_rushing"]),
        (EXACT_S + 0.01 * EXACT_S**2, ["rhythm_dragging"]),
        (EXACT_S * 1.5, ["rhythm_other_tempo"]),
        (EXACT_S - 0.3 * RESTS_PASSED, ["rhythm_short_rests"]),
        (EXACT_S + 2.3 * (ROWS > 7), ["rhythm_stopped"]),
        (EXACT_S[:9], ["rhythm_unfinished"]),
    ],
)
def test_a_habit_is_named(strokes_s, remarks):
    assert codes(assess_strokes(strokes_s, STUDY)) == remarks


def test_a_short_rest_marks_only_the_note_after_it():
    notes = assess_strokes(EXACT_S - 0.3 * RESTS_PASSED, STUDY).notes
    assert [row for row, note in enumerate(notes) if note.timing != "on_time"] == [3, 7, 10]


@pytest.mark.parametrize(("off_s", "code"), [(-0.1, "rhythm_ahead"), (0.1, "rhythm_behind")])
@pytest.mark.parametrize("clicked", [True, False])
def test_being_off_the_beat_is_told_apart_from_the_score_and_only_when_calibrated(off_s, code, clicked):
    known, unknown = (assess_strokes(EXACT_S + off_s, STUDY, beat=Beat(1, flag, clicked)) for flag in (True, False))
    assert (known.score, codes(known), known.remarks[0].params) == (100, [code], {"ms": 100})
    assert known.indicators["on_beat"] < 0.5
    assert (codes(unknown), "on_beat" in unknown.indicators) == ([], False)


def test_counting_oneself_in_is_not_extra():
    result = assess_strokes(np.append([0, 0.75, 1.5, 2.25], 2 + EXACT_S), STUDY)
    assert (result.score, result.extra_notes, result.notes[0].heard_s) == (100, 0, 3)


def test_a_chord_and_a_tie_are_one_stroke_and_a_grace_note_is_none():
    written = passage("P: 4/4\nJ: 60\nQ: [1 3 5] 2 0 (3 | 3) 5[6] 1 - ||")
    result = assess_strokes(np.array([0.0, 1, 3, 5, 6]), written)
    assert (result.score, [note.heard_s for note in result.notes]) == (100, [0, 0, 0, 1, 3, None, 5, 6])


@quick
@given(st.sampled_from(list(LEVELS)), st.sampled_from(LENGTHS_BARS), st.integers(1, 9999))
def test_a_pattern_fills_its_bars_and_shows_what_its_level_teaches(level, bars, seed):
    jianpu = write_pattern(level, bars=bars, seed=seed)
    reading = read_jianpu_score(jianpu)
    assert (reading.warnings, jianpu) == ((), write_pattern(level, bars=bars, seed=seed))
    assert [bar.duration for bar in reading.score.bars] == [reading.score.bars[0].metre.ticks] * bars
    assert any(figure in jianpu.split("Q:", 1)[1] for figure, _ in LEVELS[level].new)
