import itertools

import numpy as np
import pytest

from mused_engine.audio.decode import Audio
from mused_engine.corpus.effects import mixed
from mused_engine.singing.synthetic import synthesise_voice
from mused_engine.singing.transcription.beam import best_path
from mused_engine.singing.transcription.cepstral import WIDEST_STEP, shipped_recogniser
from mused_engine.singing.transcription.results import METHODS
from mused_engine.singing.transcription.training.hmms import counted_grams, trained_hmm
from mused_engine.singing.transcription.training.takes import noise
from mused_engine.singing.transcription.transcribing import transcribe

RATE = 16000
TUNE = np.array([60, 62, 64, 67, 65, 69, 67, 60.0])
ONSETS_S = 0.4 + 0.5 * np.arange(len(TUNE))


def sung(pitches):
    return synthesise_voice(ONSETS_S, np.full(len(TUNE), 0.42), pitches, seconds=5, rng=np.random.default_rng(0))


def tone(pitch_by_sample):
    phase = 2 * np.pi * np.cumsum(440 * 2 ** ((pitch_by_sample - 69) / 12)) / RATE
    return Audio((0.3 * np.sin(phase) + 0.1 * np.sin(2 * phase)).astype(np.float32), RATE)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("semitones", [-16.6, 0, 5.3])
def test_a_tune_is_heard_at_the_pitch_it_was_sung_in_any_voice(method, semitones):
    heard = transcribe(sung(TUNE + semitones), method=method)

    assert [note.pitch for note in heard.notes] == pytest.approx(TUNE + semitones, abs=0.4)
    assert [note.onset_s for note in heard.notes] == pytest.approx(ONSETS_S, abs=0.05)
    assert [note.offset_s for note in heard.notes] == pytest.approx(ONSETS_S + 0.42, abs=0.08)
    assert (heard.duration_s, heard.method, heard.doubt) == (5, method, None)


@pytest.mark.parametrize("method", METHODS)
def test_noise_at_10_db_changes_no_note(method):
    samples = mixed(sung(TUNE).samples, noise(5 * RATE, np.random.default_rng(1), slope=1), below_db=10)

    assert [note.pitch for note in transcribe(Audio(samples, RATE), method=method).notes] == pytest.approx(
        TUNE, abs=0.4
    )


def test_a_repeated_pitch_is_heard_as_separate_notes():
    assert [note.onset_s for note in transcribe(sung(np.full(8, 57.0))).notes] == pytest.approx(ONSETS_S, abs=0.05)


def test_a_slurred_hum_is_cut_where_its_pitch_moves():
    notes = transcribe(tone(np.repeat(TUNE, RATE // 2))).notes

    assert [note.pitch for note in notes] == pytest.approx(TUNE, abs=0.15)
    assert [note.onset_s for note in notes] == pytest.approx(ONSETS_S - 0.4, abs=0.05)


def test_a_long_note_with_vibrato_is_one_note_at_its_centre():
    (note,) = transcribe(tone(64 + 0.6 * np.sin(2 * np.pi * 5.5 * np.arange(4 * RATE) / RATE))).notes

    assert (note.onset_s, note.offset_s) == pytest.approx((0, 4), abs=0.1)
    assert note.pitch == pytest.approx(64, abs=0.2)


def test_a_quiet_recording_gives_the_same_notes():
    loud = sung(TUNE)

    assert transcribe(Audio(loud.samples / 64, RATE)).notes == transcribe(loud).notes


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("length", [1, 300, 3 * RATE])
@pytest.mark.parametrize("level", [0, 0.1])
def test_silence_and_noise_are_not_singing(method, length, level):
    heard = transcribe(Audio(level * np.random.default_rng(0).standard_normal(length, np.float32), RATE), method=method)

    assert heard.doubt.code == "sung_nothing"
    assert sum(note.offset_s - note.onset_s for note in heard.notes) < 0.3


def test_the_gliding_pitch_of_speech_is_doubted():
    assert transcribe(tone(np.tile(np.linspace(55, 47, RATE // 4), 16))).doubt.code == "sung_only_speech"


def test_the_beam_finds_the_path_that_trying_every_path_does():
    rng = np.random.default_rng(0)
    fits, entries = rng.normal(0, 1, (9, 3, 3)).astype(np.float32), rng.normal(0, 1, (3, 3, 3)).astype(np.float32)
    fits[:, 2] = -99  # no silence
    stays, leaves = np.full((3, 3), -99, np.float32), np.zeros((3, 3), np.float32)  # a frame in each state

    def score(notes):
        steps = np.diff([notes[0], notes[0], *notes]) + 1
        return sum(entries[*steps[at : at + 3]] + fits[3 * at : 3 * at + 3, notes[at + 1]].trace() for at in range(3))

    best = max(itertools.product(range(2), repeat=4), key=score)
    states = best_path(fits, stays, leaves, entries)

    assert states.tolist() == [3 * note + state for note in best[1:] for state in range(3)]


def test_forward_backward_finds_states_of_uneven_length():
    rng = np.random.default_rng(0)
    shape = np.repeat([-4, 0, 4], [4, 20, 6])[:, None]

    means, _, log_shares, stays = trained_hmm(list(rng.normal(shape, 0.5, (60, 30, 2)).astype(np.float32)), rng)

    assert (means[..., 0] * np.exp(log_shares)).sum(1) == pytest.approx([-4, 0, 4], abs=0.5)
    assert 1 / (1 - stays) == pytest.approx([4, 20, 6], abs=1)


def test_the_4_gram_model_is_the_same_in_every_key():
    grams = counted_grams([TUNE])

    assert np.array_equal(grams, counted_grams([TUNE + 5]))
    assert np.exp(grams).sum(-1) == pytest.approx(1, abs=1e-5)


def test_the_4_gram_model_expects_fa_rather_than_its_sharp_after_do_re_mi():
    after_two_tones = shipped_recogniser().grams[WIDEST_STEP + 2, WIDEST_STEP + 2, WIDEST_STEP:]

    assert after_two_tones[1] > after_two_tones[2] > after_two_tones[4]
