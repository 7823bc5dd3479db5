import numpy as np
import pytest

from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.dance.hummable import hummable
from mused_engine.dance.melody import melody_of_mix
from mused_engine.dance.sound import sound_of
from mused_engine.notes import MelodyNote
from mused_engine.score.formats import read_jianpu_score
from mused_engine.singing.synthetic import synthesise_voice

TUNE = np.array([64, 67, 69, 69, 72, 69, 67, 62, 64, 60, 62, 60])
ONSETS_S = 0.5 + 0.5 * np.arange(len(TUNE))


def sung(semitones=0.0):
    lengths_s, rng = np.full(len(TUNE), 0.42), np.random.default_rng(0)
    return synthesise_voice(ONSETS_S, lengths_s, TUNE + semitones, seconds=7, rng=rng).samples


def played(notes):
    return sound_of(read_jianpu_score(f"D: C\nP: 4/4\nJ: 120\nQ: {notes}").score).samples


def melody(samples):
    return melody_of_mix(Features(Audio(samples.astype(np.float32), 16000)))


def pitches_at(notes, times_s):
    return [next((note.pitch for note in notes if note.onset_s <= time_s < note.offset_s), 0) for time_s in times_s]


def test_a_voice_is_followed_over_its_accompaniment():
    voice = sung()
    band = sum(played(f"{tone} {tone} {tone} {tone} |" * 4) for tone in ("1,", "3,", "5,"))[: len(voice)]
    notes = melody(voice + band * voice.std() / band.std() * 10 ** (-5 / 20))
    assert pitches_at(notes, ONSETS_S + 0.25) == pytest.approx(TUNE, abs=0.4)


def test_a_repeated_note_is_two_notes():
    assert [note.onset_s for note in melody(sung())] == pytest.approx(ONSETS_S, abs=0.05)


def test_a_line_between_the_tempered_pitches_keeps_its_tuning():
    heard = pitches_at(melody(sung(0.4)), ONSETS_S + 0.25)
    assert np.mean(heard - TUNE) == pytest.approx(0.4, abs=0.12)


def test_a_high_instrument_is_followed():
    notes = melody(played("1'' 2'' 3'' 5'' | 6'' 5'' 3'' 2'' |"))
    assert [note.pitch for note in notes] == pytest.approx([84, 86, 88, 91, 93, 91, 88, 86], abs=0.25)


def test_a_long_track_is_followed_to_its_end_however_quiet():
    notes = melody(np.tile(sung(), 5) / 300)
    assert pitches_at(notes, 28 + ONSETS_S + 0.25) == pytest.approx(TUNE, abs=0.4)


@pytest.mark.parametrize("length", [1, 500, 48000])
def test_noise_has_no_melody(length):
    assert melody(np.random.default_rng(0).normal(0, 0.1, length)) == ()


def test_a_hummable_line_loses_its_scoops_and_strays_and_keeps_its_repeats():
    heard = [(0, 0.06, 62.5), (0.06, 0.5, 64), (0.5, 1, 64), (1, 1.4, 43), (1.5, 1.9, 67), (1.9, 2.1, 66.4)]
    hummed = [(0, 0.5, 64), (0.5, 1, 64), (1.5, 2.1, 67)]
    assert hummable([MelodyNote(*note) for note in heard]) == [MelodyNote(*note) for note in hummed]


def test_a_quick_run_is_no_ornament():
    run = [MelodyNote(step / 10, (step + 1) / 10, 60 + 2 * step) for step in range(5)]
    assert hummable(run) == run
