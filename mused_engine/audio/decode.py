"""Any recording, audio or video, as mono samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from mused_engine.audio.container import COMPLETE_SHARE, by_seconds, empty, open_container, sound_frames, truncated
from mused_engine.errors import InputError

# These state no length; FFmpeg's guess from the bit rate or the time stamps can be far out.
UNSTATED_LENGTH = {"aac", "ac3", "amr", "eac3", "mpeg", "mpegts"}
# Codec padding and a recorder's timer make lengths differ by this much from what was meant.
SLACK_S = 0.5
# Two steps of 16-bit audio: dither, at most.
SILENT_PEAK = 2 / 32768
# Some programs write floats on the scale of 32-bit integers. The squares of far larger ones overflow.
LOUDEST = 2.0**31


@dataclass(frozen=True, eq=False)
class Audio:
    samples: NDArray[np.float32]  # mono, full scale at 1
    rate: int

    @property
    def duration_s(self) -> float:
        return len(self.samples) / self.rate


def decode(source: Path | BinaryIO, *, max_seconds: float, rate: int = 16000, allow_silence: bool = False) -> Audio:
    """The first sound track of a file or of a seekable stream. Raises InputError for one that has no usable sound."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            return decode(file, max_seconds=max_seconds, rate=rate, allow_silence=allow_silence)

    audio = Audio(np.concatenate(list(decode_in_pieces(source, max_seconds=max_seconds, rate=rate))), rate)
    if not allow_silence and max(audio.samples.max(), -audio.samples.min()) <= SILENT_PEAK:
        raise InputError("audio_silent", "This recording is silent. Check that the microphone is on, and record again.")
    return audio


def decode_in_pieces(source: BinaryIO, *, max_seconds: float, rate: int = 16000) -> Iterator[NDArray[np.float32]]:
    """What `decode` gives, about a second at a time. Silence is allowed, and a cut shows only after the last piece."""
    with open_container(source) as container:
        if not container.streams.audio:
            raise InputError("audio_no_sound_track", "This video has no sound track.")
        stated_s, samples = _stated_seconds(container), 0
        if stated_s > max_seconds + SLACK_S:
            raise _too_long(max_seconds)
        for piece in map(_mono, by_seconds(sound_frames(container), "flt", None, rate)):
            samples += len(piece)
            if samples > (max_seconds + SLACK_S) * rate:
                raise _too_long(max_seconds)
            yield piece
    if not samples:
        raise truncated() if stated_s else empty()
    if samples / rate + SLACK_S < COMPLETE_SHARE * stated_s:
        raise truncated()


def _stated_seconds(container: InputContainer) -> float:
    """The length of the sound according to the header, or 0 where it gives none, as in a browser's recording."""
    stream = container.streams.audio[0]
    # An MP3 file states its length in the same optional header that gives its start.
    if container.format.name in UNSTATED_LENGTH or (container.format.name == "mp3" and not stream.start_time):
        return 0
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return 0 if container.streams.video else (container.duration or 0) / av.time_base


def _mono(frame: av.AudioFrame) -> NDArray[np.float32]:
    """FFmpeg's own downmix would add 3 dB."""
    channels = frame.layout.nb_channels
    interleaved = frame.to_ndarray().reshape(-1, channels).astype(np.float32, copy=False)
    with np.errstate(over="ignore", invalid="ignore"):  # Damage in a file of floats can be any number, or none.
        mono = interleaved @ np.full(channels, 1 / channels, np.float32)
    is_sound = np.abs(mono) <= LOUDEST
    return mono if is_sound.all() else np.where(is_sound, mono, np.float32(0))


def _too_long(max_seconds: float) -> InputError:
    message = f"This recording is longer than the limit of {max_seconds:g} seconds."
    return InputError("audio_too_long", message, max_seconds=max_seconds)
