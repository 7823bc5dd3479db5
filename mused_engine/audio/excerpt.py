"""A stretch of a long recording as a file of its own, with nothing lost."""

from collections.abc import Callable, Iterable, Iterator
from fractions import Fraction
from typing import IO, BinaryIO

import av

from mused_engine.audio.container import by_seconds, open_container, sound_frames


def write_excerpt(
    source: BinaryIO, target: IO[bytes], *, start_s: float, end_s: float, progress: Callable[[float], None]
) -> None:
    """As 24-bit FLAC at the recording's own rate, without its tags. Stereo stays stereo."""
    with open_container(source) as container, av.open(target, "w", format="flac") as excerpt:
        heard = container.streams.audio[0]
        layout = "stereo" if heard.channels > 1 else "mono"
        stream = excerpt.add_stream("flac", heard.rate, layout=layout, format="s32")
        frames = _between(sound_frames(container), start_s, end_s, progress)
        samples = 0
        for second in by_seconds(frames, "s32", layout, heard.rate):
            second.pts, second.time_base = samples, Fraction(1, heard.rate)
            excerpt.mux(stream.encode(second))
            samples += second.samples
        excerpt.mux(stream.encode(None))


def _between(
    frames: Iterable[av.AudioFrame], start_s: float, end_s: float, progress: Callable[[float], None]
) -> Iterator[av.AudioFrame]:
    """Time is counted in samples from the start, as the player's copy counts it. A seek can land seconds away."""
    now_s = 0.0
    for frame in frames:
        first, last = (min(max(round((at_s - now_s) * frame.rate), 0), frame.samples) for at_s in (start_s, end_s))
        if first < last:
            frame.pts = None
            yield frame if last - first == frame.samples else _part(frame, first, last)
        now_s += frame.samples / frame.rate
        if now_s >= end_s:
            return
        progress(now_s / end_s)


def _part(frame: av.AudioFrame, first: int, last: int) -> av.AudioFrame:
    queue = av.AudioFifo()
    queue.write(frame)
    if first:
        queue.read(first)
    part = queue.read(last - first)
    assert part
    return part
