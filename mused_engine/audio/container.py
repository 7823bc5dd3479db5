"""Opening a recording, audio or video, for its frames. Files are recognised by their bytes, never by their name."""

import itertools
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import BinaryIO

import av
from av.container import InputContainer, OutputContainer

from mused_engine.errors import InputError

# Formats that hold their own sound. Playlists and scripts (hls, concat, dash) would make FFmpeg open what they name.
CONTAINERS = "aac,ac3,aiff,amr,ape,asf,au,avi,caf,eac3,flac,flv,matroska,mov,mp3,mpeg,mpegts,ogg,w64,wav,wv"
# How recordings begin, as (offset, bytes). A file that begins so and does not open is damaged, not something else.
SIGNATURES = ((4, b"ftyp"), (8, b"WAVE"), (0, b"OggS"), (0, b"fLaC"), (0, b"ID3"), (0, b"\x1a\x45\xdf\xa3"))
# A program that streams a WAV file cannot know its size, and writes about this much or more.
OPEN_ENDED_WAV_BYTES = 0x7FFF_0000
# A file that holds less than this share of what its header states was cut off.
COMPLETE_SHARE = 0.9
# No recorder goes outside these. A damaged header can, and resampling from its rate takes gigabytes.
LOWEST_RATE, HIGHEST_RATE = 1000, 768_000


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
        raise empty()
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
            raise truncated()
    try:
        options = {"format_whitelist": CONTAINERS, "protocol_whitelist": "none"}
        return av.open(_Nameless(file), "r", container_options=options, metadata_errors="ignore")
    except av.FFmpegError as error:
        if any(head.startswith(signature, offset) for offset, signature in SIGNATURES):
            raise truncated() from error
        raise InputError("audio_unreadable", "This is not an audio or video file that can be read.") from error


def new_mp4(target: Path) -> OutputContainer:
    """With no tags, and with its index first, so that playing starts before the download ends."""
    return av.open(target, "w", format="mp4", options={"movflags": "faststart", "fflags": "bitexact"})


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


def by_seconds(frames: Iterable[av.AudioFrame], format: str, layout: str | None, rate: int) -> Iterator[av.AudioFrame]:
    """Resampled. Recordings that were joined end to end can change their rate or channels on the way."""
    runs = itertools.groupby(frames, lambda frame: (frame.rate, frame.layout.name, frame.format.name))
    for (own_rate, _, _), run in runs:
        if not LOWEST_RATE <= own_rate <= HIGHEST_RATE:
            raise truncated()
        resampler = av.AudioResampler(format, layout, rate, frame_size=rate)
        try:
            for frame in itertools.chain(run, [None]):
                yield from resampler.resample(frame)
        except av.FFmpegError as error:
            raise truncated() from error


def empty() -> InputError:
    return InputError("audio_empty", "This recording is empty.")


def truncated() -> InputError:
    return InputError("audio_truncated", "This recording is cut off or damaged. Copy or record it again.")
