"""Any recording, audio or video, as mono samples. Files are recognised by their bytes, never by their name."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import av
import numpy as np
from av.container import InputContainer
from numpy.typing import NDArray

from mused_engine.errors import InputError

# Formats that hold their own sound. Playlists and scripts (hls, concat, dash) would make FFmpeg open what they name.
CONTAINERS = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"
# These state no length; FFmpeg's guess from the bit rate or the time stamps can be far out.
UNSTATED_LENGTH = {"aac", "ac3", "amr", "eac3", "mpeg", "mpegts"}
# How recordings begin, as (offset, bytes). A file that begins so and does not open is damaged, not something else.
SIGNATURES = ((4, b"ftyp"), (8, b"WAVE"), (0, b"OggS"), (0, b"fLaC"), (0, b"ID3"), (0, b"\x1a\x45\xdf\xa3"))
# A program that streams a WAV file cannot know its size, and writes about this much or more.
OPEN_ENDED_WAV_BYTES = 0x7FFF_0000
# Codec padding and a recorder's timer make lengths differ by this much from what was meant.
SLACK_S = 0.5
# A file that holds less than this share of what its header states was cut off.
COMPLETE_SHARE = 0.9
# Two steps of 16-bit audio: dither, at most.
SILENT_PEAK = 2 / 32768


@dataclass(frozen=True, eq=False)
class Audio:
    samples: NDArray[np.float32]  # mono, full scale at 1
    rate: int

    @property
    def duration_s(self) -> float:
        return len(self.samples) / self.rate


def decode(source: Path | BinaryIO, *, max_seconds: float, rate: int = 16000) -> Audio:
    """The first sound track of a file or of a seekable stream. Raises InputError for one that has no usable sound."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            return decode(file, max_seconds=max_seconds, rate=rate)

    audio = Audio(np.concatenate(list(decode_in_pieces(source, max_seconds=max_seconds, rate=rate))), rate)
    if max(audio.samples.max(), -audio.samples.min()) <= SILENT_PEAK:
        raise InputError("audio_silent", "This recording is silent. Check that the microphone is on, and record again.")
    return audio


def decode_in_pieces(source: BinaryIO, *, max_seconds: float, rate: int = 16000) -> Iterator[NDArray[np.float32]]:
    """What `decode` gives, about a second at a time. Silence is allowed, and a cut shows only after the last piece."""
    with open_container(source) as container:
        if not container.streams.audio:
            raise InputError("audio_no_sound_track", "This video has no sound track.")
        stated_s, samples = _stated_seconds(container), 0
        for piece in _mono_pieces(container, rate):
            samples += len(piece)
            if samples > (max_seconds + SLACK_S) * rate:
                raise InputError(
                    "audio_too_long",
                    f"This recording is longer than the limit of {max_seconds:g} seconds.",
                    max_seconds=max_seconds,
                )
            yield piece if np.isfinite(piece).all() else np.nan_to_num(piece, posinf=0, neginf=0)

    if not samples:
        raise _truncated() if stated_s else _empty()
    if samples / rate + SLACK_S < COMPLETE_SHARE * stated_s:
        raise _truncated()


class _Nameless:
    """A file without its name, which FFmpeg would take as a hint of the format."""

    def __init__(self, file: BinaryIO) -> None:
        self.read, self.tell, self._file = file.read, file.tell, file

    def seek(self, offset: int, whence: int) -> int:
        try:
            return self._file.seek(offset, whence)
        except (OSError, ValueError):  # A damaged header can point before the start of the file.
            return -1


def open_container(file: BinaryIO) -> InputContainer:
    size = file.seek(0, 2)
    file.seek(0)
    head = file.read(12)
    file.seek(0)
    if not head:
        raise _empty()
    if b"#!SILK" in head:
        raise InputError(
            "audio_wechat_silk",
            "This is a WeChat voice message (SILK), which cannot be read. "
            "Record here, or with the phone's own recorder app.",
        )
    # FFmpeg shortens a WAV file's stated length to what is there, which would hide the cut.
    if head.startswith(b"RIFF") and head.endswith(b"WAVE"):
        stated_bytes = int.from_bytes(head[4:8], "little")
        if size / COMPLETE_SHARE < stated_bytes < OPEN_ENDED_WAV_BYTES:
            raise _truncated()
    try:
        options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "none"}
        return av.open(_Nameless(file), "r", container_options=options, metadata_errors="ignore")
    except av.FFmpegError as error:
        if any(head.startswith(signature, offset) for offset, signature in SIGNATURES):
            raise _truncated() from error
        raise InputError("audio_unreadable", "This is not an audio or video file that can be read.") from error


def _stated_seconds(container: InputContainer) -> float:
    """The length of the sound according to the header, or 0 where it gives none, as in a browser's recording."""
    stream = container.streams.audio[0]
    # An MP3 file states its length in the same optional header that gives its start.
    if container.format.name in UNSTATED_LENGTH or (container.format.name == "mp3" and not stream.start_time):
        return 0
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return 0 if container.streams.video else (container.duration or 0) / av.time_base


def sound_frames(container: InputContainer) -> Iterator[av.AudioFrame]:
    """Every frame that decodes, as a player would play them. The caller judges whether too much is missing."""
    try:
        for packet in container.demux(container.streams.audio[0]):
            try:
                yield from packet.decode()
            except av.InvalidDataError:
                continue
    except av.FFmpegError:
        return


def _mono_pieces(container: InputContainer, rate: int) -> Iterator[NDArray[np.float32]]:
    # Recordings that were joined end to end can change their rate or channels on the way.
    runs = itertools.groupby(sound_frames(container), lambda frame: (frame.rate, frame.layout.name, frame.format.name))
    for _, frames in runs:
        resampler = av.AudioResampler("flt", rate=rate, frame_size=rate)
        try:
            for frame in itertools.chain(frames, [None]):
                for second in resampler.resample(frame):
                    # FFmpeg's own downmix would add 3 dB.
                    channels = second.layout.nb_channels
                    interleaved = second.to_ndarray().reshape(-1, channels)
                    yield interleaved.astype(np.float32, copy=False) @ np.full(channels, 1 / channels, np.float32)
        except av.FFmpegError as error:
            raise _truncated() from error


def _empty() -> InputError:
    return InputError("audio_empty", "This recording is empty.")


def _truncated() -> InputError:
    return InputError("audio_truncated", "This recording is cut off or damaged. Copy or record it again.")
