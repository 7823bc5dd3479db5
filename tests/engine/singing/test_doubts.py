"""What is not an attempt at the passage earns no marks."""

import numpy as np
import pytest

from benchmarks import backing
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.singing.assess import assess_singing
from mused_engine.singing.synthetic import SILENCE_S, sing
from tests.engine.singing.takes import faults, joined, tune


def doubt(audio):
    found = assess_singing(audio, tune())
    assert (found.score, {each.verdict for each in found.notes}) == (None, {"unsure"})
    return found.doubt.code


def talk(seconds):
    """Syllables that glide and never hold a pitch."""
    times_s = np.arange(seconds * RATE) / RATE
    pitch = 50 + 3 * np.sin(2 * np.pi * 2.3 * times_s) + 2 * np.sin(2 * np.pi * 3.7 * times_s)
    phase = 2 * np.pi * np.cumsum(440 * 2 ** ((pitch - 69) / 12)) / RATE
    voice = sum(np.sin(number * phase) / number for number in range(1, 9))
    return Audio((0.1 * voice * (times_s % 0.27 < 0.2)).astype(np.float32), RATE)


def playback(timbre, seconds=20):
    played = backing.accompany(SILENCE_S + tune().onsets_s, tune().pitches, timbre, seconds=seconds)
    return backing.in_room(played, np.random.default_rng(0))


@pytest.mark.parametrize("samples", [np.zeros(RATE), np.ones(5), np.random.default_rng(0).normal(0, 0.1, 5 * RATE)])
def test_silence_and_noise_are_not_singing(samples):
    assert doubt(Audio(samples.astype(np.float32), RATE)) == "sung_nothing"


def test_talk_is_refused_alone_and_ignored_around_the_singing():
    assert doubt(talk(8)) == "sung_only_speech"
    found = assess_singing(joined(talk(6), sing(tune()), talk(3)), tune())
    assert (faults(found), found.extra_notes, found.remarks) == ({}, 0, ())


def test_another_piece_is_refused():
    assert doubt(sing(tune("ode-to-joy"))) == "sung_another_piece"


def test_a_false_start_is_too_little():
    assert doubt(sing(tune(bars=(1, 2)), skip=[0])) == "sung_too_little"


@pytest.mark.parametrize("timbre", backing.TIMBRES)
def test_playback_of_the_part_is_not_taken_for_singing(timbre):
    assert doubt(playback(timbre)) == "sung_only_playback"


def test_a_metronome_is_not_taken_for_singing():
    clicks = backing.in_room(backing.clicks(seconds=10), np.random.default_rng(0))
    assert doubt(clicks) in ("sung_nothing", "sung_only_playback")


@pytest.mark.parametrize("timbre", ["piano", "plain voice"])
def test_playback_under_the_voice_does_not_fill_in_its_gaps(timbre):
    voice = sing(tune(), skip=[8, 9, 10, 16])
    leak = playback(timbre, voice.duration_s).samples
    mixed = Audio(voice.samples + 0.2 * leak * voice.samples.std() / leak.std(), RATE)

    assert faults(assess_singing(mixed, tune())) == dict.fromkeys([8, 9, 10, 16], "missed")


def test_listening_first_and_then_singing_is_assessed_on_the_singing():
    found = assess_singing(joined(playback("piano"), sing(tune(), wrong={10: 2})), tune())
    assert (faults(found), found.remarks) == ({10: "wrong_pitch"}, ())


@pytest.mark.parametrize("seed", range(4))
def test_the_made_up_singer_passes_for_a_voice(seed):
    assert faults(assess_singing(sing(tune(), seed=seed), tune())) == {}
