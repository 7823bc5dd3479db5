import numpy as np
import pytest

from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import track_pitch
from mused_engine.score.melody import NOTE, Melody
from tests.synth import hum


@pytest.mark.parametrize("gain", [1, 0.002])
def test_pitch_is_tracked_at_any_level_and_rests_are_unvoiced(gain):
    audio = hum(Melody(np.array([(0, 1, 50), (2, 1, 69)], NOTE)), seconds=3)
    track = track_pitch(Audio(audio.samples * gain, audio.rate))
    first, rest, second = (track.pitch[np.abs(track.times_s - middle_s) < 0.3] for middle_s in (0.5, 1.5, 2.5))
    assert [np.median(first), np.median(second)] == pytest.approx([50, 69], abs=0.2)
    assert np.isnan(rest).all()


def test_audio_at_another_rate_is_a_programming_error():
    with pytest.raises(ValueError, match="16000"):
        track_pitch(Audio(np.ones(100, np.float32), 44100))
