"""A video as H.264 that every browser can play: upright, at most 720p, without the original's tags or location."""

import heapq
import itertools
from collections.abc import Callable, Iterator
from contextlib import suppress
from fractions import Fraction
from pathlib import Path
from typing import Any, BinaryIO

import av
from av.container import InputContainer
from av.filter import Graph
from av.stream import Disposition

from mused_engine.audio.container import new_mp4, open_container, sound_frames
from mused_engine.errors import InputError

LONG_SIDE_PX, SHORT_SIDE_PX = 1280, 720
MAX_SOURCE_PIXELS = 8192 * 4352  # 8K, the most that a phone films
# Keeps all of 60 frames a second, for watching fingers slowly, and thins out slow-motion footage.
SHORTEST_FRAME_S = 1 / 70
TICK = Fraction(1, 90_000)
# A key frame every second or two makes a jump to one note immediate. The cap holds 20 minutes to 450 MB.
ENCODING = {"preset": "veryfast", "crf": "25", "g": "60", "maxrate": "3M", "bufsize": "6M"}
# The filters that turn a picture anticlockwise by so many quarters.
TURNS = ((), (("transpose", "cclock"),), (("hflip", None), ("vflip", None)), (("transpose", "clock"),))


def has_picture(source: BinaryIO) -> bool:
    with open_container(source) as container:
        return _picture_stream(container) is not None


def write_video(source: BinaryIO, target: Path, *, sound_track: BinaryIO, progress: Callable[[float], None]) -> None:
    """`sound_track` is what `write_sound_track` made of the same source.

    The picture is fitted to it, so that a time in an assessment means the same in both copies.
    """
    with open_container(source) as container:
        start_s = next(sound_frames(container)).time or 0
    with open_container(source) as container, open_container(sound_track) as sound, new_mp4(target) as copy:
        duration_s = (sound.duration or 1) / av.time_base
        pictures = _upright(_timed_pictures(container, start_s, duration_s, progress))
        first = next(pictures)
        stream = copy.add_stream("libx264", 30, ENCODING, width=first.width, height=first.height, time_base=TICK)
        encoder = stream.codec_context
        encoder.color_primaries, encoder.color_trc = first.color_primaries, first.color_trc
        encoder.colorspace, encoder.color_range = first.colorspace, first.color_range
        sound_stream = copy.add_stream_from_template(sound.streams.audio[0])

        encoded = (packet for frame in itertools.chain([first], pictures, [None]) for packet in stream.encode(frame))
        for packet in heapq.merge(encoded, _moved(sound, sound_stream), key=_decoding_time):
            copy.mux(packet)


def _picture_stream(container: InputContainer) -> av.VideoStream | None:
    """An album cover is a video stream too, but no film."""
    return next((s for s in container.streams.video if not s.disposition & Disposition.attached_pic), None)


def _timed_pictures(
    container: InputContainer, start_s: float, duration_s: float, progress: Callable[[float], None]
) -> Iterator[av.VideoFrame]:
    """The frames worth keeping, timed from the first sound. Raises InputError if there are none."""
    stream, due_s = _picture_stream(container), 0.0
    if stream and stream.codec_context:
        stream.codec_context.options = {"max_pixels": str(MAX_SOURCE_PIXELS)}
        stream.thread_type = "AUTO"
        for frame in _decoded(container, stream):
            time_s = max((frame.time or 0) - start_s, 0)
            if time_s > duration_s and due_s:
                break
            progress(min(time_s / duration_s, 1))
            if time_s >= due_s:
                frame.pts, frame.time_base = round(time_s / TICK) if due_s else 0, TICK
                due_s = time_s + SHORTEST_FRAME_S
                yield frame
    if not due_s:
        raise InputError("video_unreadable", "The picture of this video cannot be read. Its sound can still be played.")


def _decoded(container: InputContainer, stream: av.VideoStream) -> Iterator[av.VideoFrame]:
    """As a player does, pass over damaged frames and stop where the file cannot be read on."""
    with suppress(av.FFmpegError):
        for packet in container.demux(stream):
            with suppress(av.FFmpegError):
                yield from packet.decode()


def _upright(frames: Iterator[av.VideoFrame]) -> Iterator[av.VideoFrame]:
    """Scaled and turned. The first frame sets the size, since a browser's recording can change it on the way."""
    first = next(frames)
    width, height = first.width, first.height
    scale = min(1, LONG_SIDE_PX / max(width, height), SHORT_SIDE_PX / min(width, height))
    even_width, even_height = (max(2, 2 * int(side * scale / 2 + 1e-6)) for side in (width, height))
    graph = Graph()
    graph.link_nodes(
        graph.add_buffer(width=width, height=height, format=first.format, time_base=TICK),
        graph.add("scale", f"{even_width}:{even_height}:out_range=tv"),
        graph.add("format", "yuv420p"),
        *(graph.add(name, argument) for name, argument in TURNS[round(first.rotation / 90) % 4]),
        graph.add("buffersink"),
    ).configure()
    for frame in itertools.chain([first], frames):
        graph.vpush(frame)
        turned = graph.vpull()
        turned.pict_type = av.video.frame.PictureType.NONE  # or the encoder would copy the original's key frames
        yield turned


def _moved(sound: InputContainer, stream: av.AudioStream) -> Iterator["av.Packet[Any]"]:
    for packet in sound.demux():
        if packet.size:
            packet.stream = stream
            yield packet


def _decoding_time(packet: "av.Packet[Any]") -> Fraction:
    return (packet.dts or 0) * (packet.time_base or TICK)
