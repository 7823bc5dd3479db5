import numpy as np
import pytest
import torch

from benchmarks.backing import clicks
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.audio.spectra import RATE
from mused_engine.dance.rhythm.cues import FRAME_S, Cues
from mused_engine.dance.rhythm.periodicity import CANDIDATES
from mused_engine.dance.rhythm.tracking import FRAME_WEIGHTS, PERIOD_WEIGHTS
from mused_engine.dance.rhythm.training.fitting import frame_network, period_network, self_labelled, teach_frames
from mused_engine.dance.rhythm.training.lessons import Lesson, frame_batch, period_batch
from mused_engine.networks.running import Network, shipped

BEATS_S = np.arange(0, 15, 0.6)


def cues_of(samples):
    return Cues.of(Features(Audio(samples.astype(np.float32), RATE)))


@pytest.fixture(scope="module")
def lessons():
    noise = cues_of(np.random.default_rng(0).normal(size=15 * RATE))
    metronome = Lesson(cues_of(clicks(seconds=15, bpm=100)), BEATS_S, np.arange(len(BEATS_S)) % 3, 3)
    return [metronome, Lesson(noise, np.zeros(0), None, None)]


def test_labels_stay_on_the_sound_at_any_speed(lessons):
    inputs, targets = frame_batch(lessons[:1] * 8, lessons[1:], np.random.default_rng(0))
    attacks = inputs[..., -64:].sum(axis=-1)
    assert attacks[targets[..., 0] > 0.2].sum() > 0.8 * attacks[targets[..., 1] == 1].sum()


def test_the_period_taught_is_the_clips_own(lessons):
    _, targets = period_batch(lessons[:1] * 32, np.random.default_rng(0))
    assert targets.mean(axis=0)[:, 1] @ CANDIDATES * FRAME_S == pytest.approx(0.6, rel=0.03)


def test_only_long_recordings_with_a_clear_beat_label_themselves(lessons):
    recordings = [lessons[1].cues, cues_of(clicks(seconds=8)), *[lessons[0].cues] * 3]
    real = self_labelled(recordings, shipped(FRAME_WEIGHTS), shipped(PERIOD_WEIGHTS))
    assert [lesson.cues for lesson in real] == recordings[2:]
    assert np.median(np.diff(real[0].beats_s)) == pytest.approx(0.6, abs=0.01)


def test_training_lowers_the_loss_and_gives_weights_of_the_shipped_shape(lessons):
    torch.manual_seed(0)
    rng, lines, frames = np.random.default_rng(0), [], frame_network(lessons[0])
    teach_frames(frames, lessons, lessons[:1], rng, steps=5, report=lines.append)
    assert float(lines[-1].split()[-1]) < float(lines[0].split()[-1])
    periods = period_network(lessons, rng, steps=5, report=lines.append)
    for network, path in ((frames, FRAME_WEIGHTS), (periods, PERIOD_WEIGHTS)):
        new, old = Network.of(network.saved()).weights, shipped(path).weights
        assert {name: new[name].shape for name in new} == {name: old[name].shape for name in old}
