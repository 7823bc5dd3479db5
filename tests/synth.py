"""Synthetic hums, for tests that need a recording of a known tune."""

import io
import wave

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.score.melody import Melody
from mused_engine.singing.synthetic import synthesise_voice


def hum(melody: Melody, *, semitones=0, speed=1.0, start_s=0, seconds=8, seed=0) -> Audio:
    """`seconds` of a voice that hums from `start_s` of the melody, with glides, vibrato, breath and faulty tuning."""
    notes = melody.notes
    onsets_s, durations_s = (notes["onset_s"] - start_s) / speed, notes["duration_s"] / speed
    rng = np.random.default_rng(seed)
    return synthesise_voice(onsets_s, durations_s, notes["pitch"] + semitones, seconds=seconds, rng=rng)


def wav_bytes(audio: Audio) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, audio.rate, 0, "NONE", ""))
        wav.writeframes(np.round(audio.samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return file.getvalue()
