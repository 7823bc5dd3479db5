"""Synthetic hums, for tests that need a recording of a known tune."""

import io
import wave

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.score.melody import Melody

RATE = 16000
HARMONICS = (1.0, 0.5, 0.3, 0.15, 0.08)


def hum(melody: Melody, *, semitones=0, speed=1.0, start_s=0, seconds=8, seed=0) -> Audio:
    """`seconds` of a voice that hums from `start_s` of the melody, with glides, vibrato, breath and faulty tuning."""
    rng = np.random.default_rng(seed)
    notes = melody.notes
    times_s = np.arange(round(seconds * RATE)) / RATE
    written_s = start_s + times_s * speed
    note = np.maximum(np.searchsorted(notes["onset_s"], written_s, side="right") - 1, 0)
    since_s = (written_s - notes["onset_s"][note]) / speed
    left_s = notes["duration_s"][note] / speed - since_s

    sung = notes["pitch"] + semitones + rng.normal(0, 0.12, len(notes))
    glide = (sung[np.maximum(note - 1, 0)] - sung[note]) * np.exp(-np.abs(since_s) / 0.015)
    pitch = sung[note] + glide + 0.15 * np.sin(2 * np.pi * 5.5 * times_s)
    phase = 2 * np.pi * np.cumsum(440 * 2 ** ((pitch - 69) / 12)) / RATE
    voice = sum(level * np.sin(number * phase) for number, level in enumerate(HARMONICS, 1))
    envelope = np.clip(since_s / 0.02, 0, 1) * np.clip((left_s - 0.01) / 0.03, 0, 1)
    return Audio((0.2 * voice * envelope + rng.normal(0, 0.002, len(times_s))).astype(np.float32), RATE)


def wav_bytes(audio: Audio) -> bytes:
    file = io.BytesIO()
    with wave.open(file, "wb") as wav:
        wav.setparams((1, 2, audio.rate, 0, "NONE", ""))
        wav.writeframes(np.round(audio.samples.clip(-1, 1) * 32767).astype("<i2").tobytes())
    return file.getvalue()
