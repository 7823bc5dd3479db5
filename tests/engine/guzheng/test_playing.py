import io
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.guzheng_data import delay_line, passage_from, real_plucks
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.guzheng.assess import assess_playing, assess_recording
from mused_engine.guzheng.indicators import CATALOGUE, INDICATORS
from mused_engine.guzheng.listening.align import align
from mused_engine.guzheng.listening.plucks import PITCHES, Plucks
from mused_engine.guzheng.synthetic import play
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from tests.shared_data import needs_shared_data
from tests.synth import wav_bytes

TUNE = "1 2 3 5 | 6 5 3 2 | 3 5 1' 6 | 5 3 2 1 | 6, 1 2 3 | 5 2 3 1 |"


def written(music=TUNE):
    return passage_of(read_jianpu_score(f"D: D\nP: 4/4\nJ: 120\nQ: {music}").score)


def assessed(music=TUNE, **how):
    return assess_playing(play(written(music), tuning="D", **how), written(music), tuning="D")


def faults(result):
    return {row: note.verdict for row, note in enumerate(result.notes) if note.verdict != "correct"}


def codes(result):
    return [remark.code for remark in result.remarks]


@pytest.mark.parametrize("speed", [0.5, 1, 1.8])
def test_a_clean_take_gets_full_marks_at_any_tempo(speed):
    result = assessed(speed=speed)

    assert (faults(result), result.extra_notes, result.practise_bars, result.remarks) == ({}, 0, (), ())
    assert result.score >= 98
    assert not any(note.techniques for note in result.notes)


def test_wrong_and_missed_notes_are_found_and_their_bars_named():
    result = assessed(wrong={5: 2, 13: 12}, skip=[18])

    assert faults(result) == {5: "wrong_pitch", 13: "wrong_pitch", 18: "missed"}
    assert (result.notes[5].cents, result.notes[13].cents) == pytest.approx((200, 1200), abs=20)
    assert result.practise_bars == (2, 4, 5)


def test_one_wrong_tone_of_a_chord_is_blamed_alone():
    assert faults(assessed("[5, 3] [6, 2] [1, 5] [2, 6] | [5, 3] [3, 5] [6, 2] [5,, 1] |", wrong={5: 2})) == {
        5: "wrong_pitch"
    }


def test_an_unwritten_pluck_is_extra():
    result = assess_playing(play(written(TUNE.replace("6 5 3 2", "6 5/ 2'/ 3 2"))), written())

    assert (faults(result), result.extra_notes) == ({}, 1)


def test_a_late_note_is_late_but_correct():
    result = assess_playing(play(written(TUNE.replace("6 5 3 2", "6 5. 3/ 2"))), written())

    assert (faults(result), result.notes[6].timing) == ({}, "late")
    assert result.notes[6].timing_ms == pytest.approx(250, abs=40)
    assert result.indicators["evenness"] < 0.9


def test_a_pause_is_a_stop_and_costs_no_notes():
    result = assessed(pauses_s={8: 6})

    assert (faults(result), codes(result), result.indicators["fluency"]) == ({}, ["guzheng_stopped"], 0.833)


@pytest.mark.parametrize(
    ("left_out", "code"), [(range(12), "guzheng_began_late"), (range(12, 24), "guzheng_unfinished")]
)
def test_half_a_take_is_assessed(left_out, code):
    result = assessed(skip=left_out)

    assert (faults(result), codes(result)) == (dict.fromkeys(left_out, "missed"), [code])


def test_after_going_back_the_later_try_counts():
    first, second = play(written(), wrong={10: 2}, skip=range(12, 24)), play(written(), skip=range(4))

    result = assess_playing(Audio(np.concatenate([first.samples, second.samples]), RATE), written())

    assert (faults(result), codes(result), result.extra_notes) == ({}, ["guzheng_went_back"], 0)


def test_pressed_notes_are_judged_by_the_tolerance():
    passage = written("1 2 3 4 | 5 6 7 1' | 7 6 5 4 | 3 2 1 - |")
    audio = play(passage, tuning="D", wrong={3: -1, 6: -0.38})

    usual, strict = (assess_playing(audio, passage, tuning="D", tolerance_cents=cents) for cents in (50, 20))

    assert (list(faults(usual)), list(faults(strict))) == ([3], [3, 6])
    assert (usual.indicators["pressing"], usual.indicators["intonation"]) == (0.75, 0.667)
    assert [(remark.code, remark.params) for remark in usual.remarks] == [
        ("guzheng_not_pressed", {"bar": 1, "string": 9})
    ]


@pytest.mark.parametrize("cents", [-40, 100])
def test_a_string_that_is_always_off_is_out_of_tune_and_no_fault(cents):
    result = assessed(detuned_cents={9: cents})

    assert (faults(result), codes(result)) == ({}, ["guzheng_string_flat" if cents < 0 else "guzheng_string_sharp"])
    assert result.remarks[0].params == {"string": 9, "cents": pytest.approx(abs(cents), abs=8)}


@pytest.mark.parametrize("voice", [None, delay_line])
@pytest.mark.parametrize("technique", ["slide_up", "slide_down", "slide_return", "vibrato", "tremolo", "glissando"])
def test_a_technique_is_heard_though_not_written(technique, voice):
    passage = written(f"1 2 5 - | 3&{technique.replace('glissando', 'xiagua')} - 2 1 |")

    result = assess_playing(play(passage, voice=voice), replace(passage, marks=()))

    assert {row: note.techniques for row, note in enumerate(result.notes) if note.techniques} == {3: (technique,)}
    assert (faults(result), result.extra_notes) == ({}, 0)


def test_indicators_are_those_that_the_passage_can_show():
    passage = written("5,&gou 5&tuo 3&mo 5&tuo | 6,&gou 6&tuo 3&mo 6&tuo | 2&vibrato - 1 - |")

    result = assess_playing(play(replace(passage, marks=()), wrong={2: -2}), passage)

    shown = {name: result.indicators.get(name) for name in ("tuo", "mo", "four_points", "vibrato", "pi", "pressing")}
    assert shown == {"tuo": 1, "mo": 0.5, "four_points": 0.5, "vibrato": 0, "pi": None, "pressing": None}
    assert (len(CATALOGUE), set(result.indicators) <= set(INDICATORS)) == (31, True)


def test_what_is_not_this_piece_is_not_assessed():
    ages_s = np.arange(6 * RATE) % (RATE // 2) / RATE
    takes = {
        "audio_silent": [0 * ages_s],
        "guzheng_nothing": [
            np.random.default_rng(0).normal(0, 0.1, RATE),
            np.sin(5500 * ages_s) * np.exp(-80 * ages_s),
        ],
        "guzheng_another_piece": [
            play(written("5, 5, 6 6 | 2' 3, 2' 5, | 3' 2 6, 6 | 2, 2, 5 1, | 6 6 3' 3' |")).samples
        ],
    }
    for code, each in takes.items():
        for samples in each:
            result = assess_recording(io.BytesIO(wav_bytes(Audio(samples.astype(np.float32), RATE))), written())
            assert (result.score, result.doubt.code, set(faults(result).values())) == (None, code, {"unsure"})


@settings(max_examples=40, derandomize=True, deadline=None)
@given(*[st.lists(st.integers(50, 60), min_size=1, max_size=30)] * 2)
def test_any_plucks_align_in_order(score, played):
    chances = np.equal.outer(played, PITCHES).astype(np.float32)
    plucks, chords = (
        Plucks(np.arange(len(played)) / 2, chances.max(axis=1), chances, chances * 1.0),
        np.arange(len(score)),
    )

    found = align(plucks, np.array(score, float), chords, chords / 2, chords[::4])

    assert (np.diff(found.chords) > 0).all()
    assert (np.diff(found.onsets) > 0).all()
    assert found.resumed[0]


@needs_shared_data
def test_each_real_pluck_is_one_plain_note():
    for key, audio in real_plucks().items():
        right, octave = (assess_playing(audio, passage_from([(0, 1, key // 10 + up, ())])) for up in (0, 12))
        assert (faults(right), right.extra_notes, right.notes[0].techniques) == ({}, 0, ())
        assert faults(octave) == {0: "wrong_pitch"}
