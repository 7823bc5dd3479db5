"""From a recording to its notes. The job and the `transcribe` command both come here."""

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import track_pitch
from mused_engine.audio.spectra import RATE
from mused_engine.errors import Notice
from mused_engine.networks.running import shipped
from mused_engine.notes import MelodyNote
from mused_engine.singing.doubts import no_attempt
from mused_engine.singing.sounds import Voice, sounds_of, voice_of
from mused_engine.singing.transcription import cepstral, neural
from mused_engine.singing.transcription.cues import HIGHEST_HZ, cues_of
from mused_engine.singing.transcription.results import METHODS, Method, Transcription

NOT_SINGING = ("sung_nothing", "sung_only_speech")
"""The reasons for refusing a take that need no score."""
NO_NOTES = Notice("sung_no_notes", "No notes could be made out. Sing each one clearly, on a syllable such as da.")


def transcribe(audio: Audio, *, method: Method = METHODS[0]) -> Transcription:
    """The notes of one voice, in audio at the decoder's default rate."""
    track = track_pitch(audio, highest_hz=HIGHEST_HZ)
    voice = voice_of(track)
    if method == "neural":
        rows, version = neural.notes_of(shipped(neural.WEIGHTS)(cues_of(audio.samples, track)), voice), neural.VERSION
    else:
        rows, version = cepstral.shipped_recogniser().notes_in(audio.samples), cepstral.VERSION
    notes = tuple(
        MelodyNote(round(onset, 3), round(offset, 3), round(pitch, 2)) for onset, offset, pitch in rows.tolist()
    )
    return Transcription(audio.duration_s, notes, method, version, _doubt(voice) or (None if notes else NO_NOTES))


def _doubt(voice: Voice) -> Notice | None:
    sounds = sounds_of(voice)
    reason = no_attempt(sounds, sounds)
    return reason if reason.code in NOT_SINGING else None


def warm_up() -> None:
    """Load the models, so that the first recording does not wait for them."""
    tone = Audio(np.sin(np.arange(RATE, dtype=np.float32) / 10), RATE)
    for method in METHODS:
        transcribe(tone, method=method)
