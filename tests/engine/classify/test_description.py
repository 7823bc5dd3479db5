import numpy as np
import pytest

from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.features import Features
from mused_engine.classify.description import Description, describe
from mused_engine.classify.emotion import emotion_of
from mused_engine.classify.model import GENRES, Model
from mused_engine.classify.results import EMOTIONS
from tests.engine.classify.sounds import RATE, described, sound
from tests.shared_data import DATA, needs_shared_data

ODD_SOUNDS = {
    "one sample": np.ones(1),
    "one click": np.eye(1, 5 * RATE, RATE)[0],
    "a constant": np.ones(2 * RATE),
    "zeros": np.zeros(RATE),
    "far past full scale": 1e30 * sound("hiss").samples,
}


def chords(third, *, each_s):
    times_s = np.arange(round(each_s * RATE)) / RATE
    bars = [
        sum(
            np.sin(2 * np.pi * 220 * 2 ** ((root + step) / 12) * k * times_s) / k
            for step in (0, third, 7)
            for k in (1, 2)
        )
        for root in np.resize((0, 5, 7, 0), round(12 / each_s))
    ]
    return Features(Audio((np.array(bars) * np.exp(-3 * times_s / each_s)).ravel().astype(np.float32) / 5, RATE))


def test_description_of_a_long_track_is_no_larger_than_that_of_half_a_minute():
    assert len(described("tone", seconds=120).to_bytes()) == len(described("tone", seconds=30).to_bytes()) < 200_000


def test_cached_description_equals_a_fresh_one():
    fresh = described("clicks")
    np.testing.assert_equal(vars(Description.from_bytes(fresh.to_bytes())), vars(fresh))


def test_level_and_silence_at_the_ends_hardly_change_a_track():
    samples = sound("tone", seconds=8).samples
    plain, other = (describe(Features(Audio(s, RATE))) for s in (samples, np.pad(samples / 50, 5 * RATE)))
    assert plain.likeness @ other.likeness > 0.97


def test_tracks_of_one_kind_are_most_alike():
    clicks, more_clicks, tone = described("clicks"), described("clicks", seed=1), described("tone")
    assert np.linalg.norm(clicks.likeness) == pytest.approx(1)
    assert clicks.likeness @ more_clicks.likeness > clicks.likeness @ tone.likeness + 0.3


@pytest.mark.parametrize("name", ODD_SOUNDS)
def test_odd_sound_gives_numbers(name):
    features = Features(Audio(ODD_SOUNDS[name].astype(np.float32), RATE))
    description = describe(features)
    assert all(np.isfinite(part).all() for part in (description.summary, description.excerpts, description.likeness))
    assert all(0 <= share <= 1 for share in emotion_of(features).values())


def test_quick_major_chords_are_more_joyful_and_less_sad_than_slow_minor_ones():
    quick, slow = emotion_of(chords(4, each_s=0.25)), emotion_of(chords(3, each_s=3))
    assert tuple(quick) == EMOTIONS
    assert quick["joyful_activation"] > slow["joyful_activation"] + 0.05
    assert quick["sadness"] < slow["sadness"] - 0.03


@needs_shared_data
def test_shipped_dbn_hears_a_trio_sonata_as_classical():
    model = Model.from_bytes(GENRES.read_bytes())
    audio = decode(DATA / "dance/emotion/classical_001.opus", max_seconds=60)
    prediction = model.predict(describe(Features(audio)))
    assert (model.card.method, prediction.guesses[0].label, prediction.unsure) == ("dbn", "classical", False)
