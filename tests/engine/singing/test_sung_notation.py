import msgspec
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.notes import MelodyNote
from mused_engine.score.formats import read_score, write_score
from mused_engine.score.model import QUARTER, Metre
from mused_engine.score.playing import perform
from mused_engine.singing.transcription.notation import Setting, score_of, setting_of

PITCHES = [62, 64, 66, 69, 71, 69, 66, 64, 62, 66, 67, 66, 64, 64, 62]
BEATS = [1, 1, 1.5, 0.5, 2, 1, 1, 3, 1, 1, 0.5, 0.5, 1, 1, 4]


def sung(pitches=PITCHES, beats=BEATS, *, bpm=96, sharp=0.0, drift=0.0):
    rng = np.random.default_rng(0)
    lengths_s = np.array(beats) * 60 / bpm
    onsets_s = 1 + lengths_s.cumsum() - lengths_s + rng.normal(0, 0.015, len(beats))
    heard = np.array(pitches) + sharp + np.linspace(0, drift, len(beats)) + rng.normal(0, 0.1, len(beats))
    return [MelodyNote(*row) for row in zip(onsets_s, onsets_s + lengths_s - 0.1, heard, strict=True)]


def written(score):
    notes = perform(score).parts[0]
    return [note.pitch for note in notes], [note.duration / QUARTER for note in notes]


def test_a_tune_is_written_with_its_key_tempo_and_metre_and_no_rests_for_consonants():
    score = score_of(sung())

    assert written(score) == (PITCHES, BEATS)
    assert setting_of(score) == Setting(2, 96, Metre(4, 4), 0)


@pytest.mark.parametrize(("sharp", "drift"), [(0.4, 0), (-0.35, 0), (0, -1.2), (0.2, 0.9)])
def test_tuning_and_drift_change_no_note(sharp, drift):
    assert written(score_of(sung(sharp=sharp, drift=drift)))[0] == PITCHES


def test_a_note_outside_the_scale_is_kept_when_it_is_in_tune():
    pitches = [*PITCHES[:5], 68, *PITCHES[6:]]

    assert written(score_of(sung(pitches)))[0] == pitches


def test_a_long_silence_is_a_rest():
    notes = sung()
    notes[7] = MelodyNote(notes[7].onset_s, notes[7].onset_s + 0.55, notes[7].pitch)

    assert written(score_of(notes))[1][7] == 1


def test_triplets_and_dotted_notes_are_not_tidied_away():
    beats = [1, 1, 0.75, 0.25, 1, 1 / 3, 1 / 3, 1 / 3, 1, 2, 1, 1, 0.75, 0.25, 1]

    assert written(score_of(sung(beats=beats, bpm=80)))[1] == pytest.approx(beats)


def test_a_waltz_keeps_its_pickup():
    setting = setting_of(score_of(sung(beats=[1, *[2, 1] * 7], bpm=110)))

    assert (setting.metre, setting.pickup_beats) == (Metre(3, 4), 1)


def test_phrases_that_end_in_the_middle_of_a_bar_make_no_pickup():
    twinkle = sung([60, 60, 67, 67, 69, 69, 67, 65, 65, 64, 64, 62, 62, 60] * 2, [1, 1, 1, 1, 1, 1, 2] * 4)

    assert setting_of(score_of(twinkle)) == Setting(0, 96, Metre(4, 4), 0)


def test_half_the_tempo_halves_the_note_values():
    assert written(score_of(sung(), tempo_bpm=48))[1] == [beats / 2 for beats in BEATS]


def test_a_nearby_tempo_keeps_the_rhythm():
    assert written(score_of(sung(), tempo_bpm=104))[1] == BEATS


def test_six_eight_turns_triplets_into_eighths():
    beats = [1, 0.5, 0.5, 0.5, 0.5] * 2 + [1, 0.5, 1, 0.5, 1.5]

    assert written(score_of(sung(beats=beats, bpm=130), metre=Metre(6, 8)))[1] == beats


def test_corrections_are_obeyed_and_transpose_nothing():
    setting = Setting(0, 96, Metre(3, 4), 2)

    score = score_of(sung(), **msgspec.structs.asdict(setting))

    assert (setting_of(score), written(score)) == (setting, (PITCHES, BEATS))


def test_no_notes_make_an_empty_score():
    assert score_of([]).parts == ()


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(st.tuples(st.floats(0.07, 3), st.floats(0.2, 1), st.floats(36, 86)), min_size=1, max_size=20),
    st.none() | st.floats(30, 240),
    st.sampled_from([None, Metre(2, 4), Metre(6, 8), Metre(2, 2)]),
    st.sampled_from([None, 0, 0.5, 3]),
)
def test_any_notes_give_jianpu_that_reads_back_the_same(rows, tempo_bpm, metre, pickup_beats):
    gaps_s, shares, pitches = np.array(rows).T
    onsets_s = gaps_s.cumsum() - gaps_s
    notes = [MelodyNote(*row) for row in zip(onsets_s, onsets_s + shares * gaps_s, pitches, strict=True)]

    score = score_of(notes, tempo_bpm=tempo_bpm, metre=metre, pickup_beats=pickup_beats)

    assert written(read_score(write_score(score, ".jps"), "hum.jps").score) == written(score)
    assert all(len(note.tones) <= 1 for note in score.parts[0].lines[0].notes)
    assert len(written(score)[0]) == len(notes)
