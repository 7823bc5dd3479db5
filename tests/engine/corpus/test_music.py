import numpy as np
import pytest

from benchmarks.backing import clicks
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.arranging import backing, drums, performed
from mused_engine.corpus.composing import plan_for, tune_for
from mused_engine.corpus.effects import mixed, produced
from mused_engine.corpus.rendering import SOUND_FONT, Voice, render, score_voices
from mused_engine.corpus.styles import STYLES
from mused_engine.metres import BEATS_IN
from mused_engine.score.formats import read_jianpu_score


@pytest.mark.parametrize("name", STYLES)
def test_every_style_plays_in_its_key_and_within_its_bars(name):
    style, rng = STYLES[name], np.random.default_rng(0)
    plan = plan_for(style, 16, rng)
    pitched = np.concatenate([tune_for(plan, style.tune, rng, octave=4), *(v.notes for v in backing(style, plan, rng))])
    assert set((pitched[:, 2] - plan.tonic) % 12) <= set(plan.scale)
    onsets = np.concatenate([pitched, drums(style, plan, rng).notes])[:, 0]
    assert (onsets.min(), onsets.max() // BEATS_IN[style.metre]) == (0, 15)


def test_swing_delays_the_second_quaver_and_leaves_triplets():
    voice = Voice.of([(beat, beat + 0.1, 60, 80) for beat in (0, 0.5, 1, 4 / 3)])
    played = performed(voice, np.arange(4) / 2, swing=(0.7, 0.5), loose=0, rng=np.random.default_rng(0))
    assert played.notes[:, 0] == pytest.approx([0, 0.35, 0.5, 2 / 3])


@pytest.mark.parametrize("seed", range(4))
def test_effects_leave_notes_in_their_time(seed):
    heard = produced(np.pad(clicks(seconds=0.5), RATE // 2).astype(np.float32), np.random.default_rng(seed))
    assert np.argmax(np.abs(heard) > 0.6) / RATE == pytest.approx(0.5, abs=0.005)


def test_a_mix_has_the_balance_asked_for():
    loud, soft = np.ones(100, np.float32), np.full(30, 5, np.float32)
    assert mixed(loud, soft, below_db=20) == pytest.approx(np.full(100, 1.1))


@pytest.mark.skipif(not SOUND_FONT.exists(), reason="fluidsynth's sound font is not installed")
def test_a_score_is_rendered_at_its_time_and_pitch():
    (voice,) = score_voices(read_jianpu_score("D: C\nP: 4/4\nJ: 60\nQ: 0 5 - - |").score, program=73)
    samples = render([voice.varied(speed=2, semitones=2)], seconds=1.5)
    assert np.flatnonzero(samples)[0] / RATE == pytest.approx(0.5, abs=0.01)
    assert np.abs(np.fft.rfft(samples[-RATE:])).argmax() == pytest.approx(440, abs=3)
