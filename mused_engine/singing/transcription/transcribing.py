"""From a recording to its notes. The job and the `transcribe` command both come here."""

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import track_pitch
from mused_engine.audio.spectra import RATE
from mused_engine.dance.elements import MelodyNote
from mused_engine.singing.doubts import no_attempt
from mused_engine.singing.sounds import sounds_of, voice_of
from mused_engine.singing.transcription.results import METHODS, Method, Transcription


def transcribe(audio: Audio, *, method: Method = METHODS[0]) -> Transcription:
    """The notes of one voice, in audio at the decoder's default rate."""
    sounds = sounds_of(voice_of(track_pitch(audio)))
    rows = np.column_stack([sounds.starts_s, sounds.ends_s, sounds.pitches])[sounds.weights > 5].round(3)
    notes = tuple(MelodyNote(*row) for row in rows.tolist())
    return Transcription(audio.duration_s, notes, method, "0", None if notes else no_attempt(sounds, sounds))


def warm_up() -> None:
    """Load the models, so that the first recording does not wait for them."""
    tone = Audio(np.sin(np.arange(RATE, dtype=np.float32) / 10), RATE)
    for method in METHODS:
        transcribe(tone, method=method)
