from dataclasses import replace

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.singing_data import passage_from, ssvd
from mused_engine.assessment import Assessment
from mused_engine.audio.pitch import FRAME_S, PitchTrack
from mused_engine.score.passage import passage_of
from mused_engine.singing.assess import assess_singing, assess_track
from mused_engine.singing.indicators import INDICATORS
from mused_engine.singing.synthetic import SILENCE_S, sing
from tests.engine.score.small_scores import note, part, score
from tests.engine.singing.takes import faults, joined, remarks, tune
from tests.shared_data import needs_shared_data


def assess(**how):
    return assess_singing(sing(tune(), **how), tune())


def track_of(pitches, frames):
    """Notes on these pitches, with a short breath after each."""
    pitch = np.concatenate([[each] * count + [np.nan] * 3 for each, count in zip(pitches, frames, strict=True)])
    return PitchTrack(pitch, np.isfinite(pitch) * 1.0, np.where(np.isnan(pitch), -60.0, -10.0))


@pytest.mark.parametrize(("semitones", "speed"), [(0, 1), (-17.4, 0.6), (7, 1.7)])
def test_a_good_take_scores_high_in_any_key_and_tempo(semitones, speed):
    found = assess(semitones=semitones, speed=speed)

    assert (faults(found), found.extra_notes, found.practise_bars, found.remarks) == ({}, 0, (), ())
    assert found.score > 95
    assert tuple(found.indicators) == INDICATORS
    assert [each.heard_s for each in found.notes] == pytest.approx(SILENCE_S + tune().onsets_s / speed, abs=0.06)
    assert msgspec.json.decode(msgspec.json.encode(found), type=Assessment) == found


def test_a_delay_or_another_octave_barely_changes_the_score():
    how = {"wrong": {4: 2, 14: -1}}
    moved = assess_singing(joined(1.9, sing(tune(), semitones=-12, **how)), tune())
    assert moved.score == pytest.approx(assess(**how).score, abs=2)


def test_wrong_and_missed_notes_are_named_with_their_bars():
    found = assess(wrong={3: 1, 10: -2}, skip=[15])

    assert faults(found) == {3: "wrong_pitch", 10: "wrong_pitch", 15: "missed"}
    assert [found.notes[row].cents for row in (3, 10)] == pytest.approx([100, -200], abs=30)
    assert set(found.practise_bars) == {found.notes[row].bar for row in (3, 10, 15)}
    assert (found.indicators["pitch"], found.indicators["completeness"]) == (0.88, 0.96)


def test_a_wrong_first_note_does_not_set_the_key():
    assert faults(assess(wrong={0: 3})) == {0: "wrong_pitch"}


def test_the_teacher_sets_the_tolerance():
    assert faults(assess_singing(sing(tune(), wrong={3: 1}), tune(), tolerance_cents=150)) == {}


def test_drift_is_remarked_on_and_makes_no_note_wrong():
    found = assess(drift_cents=-150)

    assert faults(found) == {}
    assert remarks(found)["sung_drifted_flat"]["cents"] == pytest.approx(150, abs=45)
    assert found.indicators["key"] < 0.85


@pytest.mark.parametrize("semitones", [1, 2])
def test_staying_in_a_new_key_is_one_wrong_note(semitones):
    found = assess(wrong=dict.fromkeys(range(14, 25), -semitones))

    assert faults(found) == {14: "wrong_pitch"}
    assert remarks(found) == {
        "sung_slipped_down": {"bar": found.notes[14].bar, "cents": pytest.approx(100 * semitones, abs=25)}
    }


def test_a_phrase_off_by_a_step_is_wrong_when_the_key_comes_back():
    assert faults(assess(wrong=dict.fromkeys(range(8, 13), 2))) == dict.fromkeys(range(8, 13), "wrong_pitch")


def test_a_late_note_is_late_and_still_correct():
    onsets_s = tune().onsets_s.copy()
    onsets_s[9] += 0.25
    found = assess_singing(sing(replace(tune(), onsets_s=onsets_s)), tune())

    assert {row: each.timing for row, each in enumerate(found.notes) if each.timing != "on_time"} == {9: "late"}
    assert (found.notes[9].timing_ms, faults(found)) == (pytest.approx(250, abs=40), {})


def test_hurrying_is_remarked_on():
    onsets_s = tune().onsets_s * (1 - 0.25 * tune().onsets_s / tune().onsets_s[-1])
    assert list(remarks(assess_singing(sing(replace(tune(), onsets_s=onsets_s)), tune()))) == ["sung_hurried"]


def test_a_stop_costs_fluency_and_no_notes():
    found = assess_singing(joined(sing(tune(bars=(1, 5))), 4, sing(tune(bars=(6, 9)), seed=1)), tune())

    assert (faults(found), remarks(found)) == ({}, {"sung_stopped": {"bar": 6}})
    assert found.indicators["fluency"] < 0.9 < found.indicators["rhythm"]


@pytest.mark.parametrize("bar", [1, 5])
def test_after_going_back_the_later_try_counts(bar):
    first = sing(tune(bars=(1, 6)), wrong={15: 2})
    found = assess_singing(joined(first, sing(tune(bars=(bar, 9)), seed=1)), tune())

    assert (faults(found), remarks(found)) == ({}, {"sung_went_back": {"bar": bar}})


@pytest.mark.parametrize(("bars", "remark"), [((1, 5), "sung_unfinished"), ((6, 9), "sung_began_late")])
def test_half_a_take_gets_half_the_marks(bars, remark):
    found = assess_singing(sing(tune(bars=bars)), tune())

    left_out = [row for row, bar in enumerate(tune().bars) if not bars[0] <= bar <= bars[1]]
    assert (faults(found), list(remarks(found))) == (dict.fromkeys(left_out, "missed"), [remark])
    assert found.score == pytest.approx(100 * (1 - len(left_out) / len(tune())), abs=3)


def test_a_poor_attempt_gets_a_low_score_and_no_refusal():
    errors = np.random.default_rng(1).normal(0, 1.0, len(tune()))
    assert 20 < assess(wrong=dict(enumerate(errors))).score < 75


def test_a_score_without_rhythm_still_places_the_notes():
    even = passage_from(tune().pitches, np.full(len(tune()), 0.5))
    assert faults(assess_singing(sing(tune(), wrong={10: 2}), even)) == {10: "wrong_pitch"}


def test_a_wide_vibrato_is_heard_at_its_middle():
    plain = track_of(
        tune().pitches + (np.arange(len(tune())) == 10), np.rint(3 * tune().durations_s / FRAME_S).astype(int)
    )
    track = replace(plain, pitch=plain.pitch + np.sin(2 * np.pi * 5.8 * plain.times_s))
    assert faults(assess_track(track, tune())) == {10: "wrong_pitch"}


def test_an_added_note_is_counted():
    pitches = [60, 62, 64, 65, 67, 69, 67, 65, 64, 62]
    found = assess_track(
        track_of([*pitches[:5], 72, *pitches[5:]], [25] * 11), passage_from(np.array(pitches, float), np.ones(10))
    )
    assert (faults(found), found.extra_notes) == ({}, 1)


def test_an_ornament_slurred_to_a_note_does_not_bend_its_pitch():
    pitches = np.array([60, 62, 64, 60, 65, 64, 62, 60, 59, 60], float)
    track = track_of(pitches, [37] * 10)
    track.pitch[3 * 40 + 25 : 3 * 40 + 37] += 3
    found = assess_track(track, passage_from(pitches, np.ones(10)))

    assert (faults(found), found.notes[3].cents) == ({}, pytest.approx(0, abs=5))


def test_each_further_wrong_note_lowers_the_score_and_one_is_no_failure():
    rows = (3, 10, 17, 22)
    scores = [assess(wrong=dict.fromkeys(rows[:count], 2)).score for count in range(len(rows) + 1)]

    assert scores[1] > 85
    assert (np.diff(scores) < -3).all()


def test_only_the_top_of_a_chord_is_judged_and_no_grace_note():
    notes = note(0, 1, 60, 64), note(1, 0, 67, grace="before"), note(1, 1, 65), note(2, 1, 69), note(3, 1, 62)
    passage = passage_of(score(part(*notes)))
    found = assess_singing(sing(passage), passage)

    assert (faults(found), found.indicators["pitch"]) == ({0: "unsure", 2: "unsure"}, 1)


def test_a_long_take_of_a_repetitive_piece_stays_in_place():
    passage = passage_from(np.tile(tune().pitches, 60), np.tile(tune().durations_s, 60))
    pitches = passage.pitches + np.linspace(0, -2, len(passage))
    pitches[1203] += 2
    found = assess_track(track_of(pitches, np.rint(passage.durations_s / FRAME_S).astype(int) - 3), passage)

    assert faults(found) == {1203: "wrong_pitch"}


NOTES = st.lists(st.tuples(st.integers(50, 75), st.integers(1, 60)), min_size=1, max_size=20)


@given(written=NOTES, sung=NOTES)
def test_any_take_gives_a_result_for_every_note(written, sung):
    pitches, frames = np.array(written, float).T
    found = assess_track(track_of(*zip(*sung, strict=True)), passage_from(pitches, frames * FRAME_S))

    assert [each.pitch for each in found.notes] == pitches.tolist()
    assert (found.score is None) == (found.doubt is not None)
    assert all(0 <= share <= 1 for share in [(found.score or 0) / 100, *found.indicators.values()])
    assert all((each.heard_s is None) == (each.verdict in ("missed", "unsure")) for each in found.notes)


@needs_shared_data
def test_a_real_singers_notes_are_judged_as_they_were_labelled():
    take = next(take for take in ssvd("train") if take.row["file"].endswith("/5849.opus"))
    found = assess_singing(take.audio, take.passage)

    assert faults(found) == dict.fromkeys(np.flatnonzero(abs(take.errors) > 0.6), "wrong_pitch")
    assert [each.heard_s for each in found.notes] == pytest.approx(take.onsets_s, abs=0.15)
