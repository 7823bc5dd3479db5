"""A long recording's sound as AAC that every browser can play, converted a second at a time."""

from collections.abc import Callable
from fractions import Fraction
from pathlib import Path
from typing import BinaryIO

from mused_engine.audio.container import by_seconds, new_mp4, open_container, sound_frames
from mused_engine.audio.decode import decode_in_pieces

RATES = (48000, 44100)  # A recording at any other rate gets the first.
BIT_RATES = {"mono": 128_000, "stereo": 192_000}
# Enough to measure a recording by.
CHECKING_RATE = 2000


def write_sound_track(
    source: BinaryIO, target: Path, *, max_seconds: float, progress: Callable[[float], None]
) -> float:
    """Returns the length in seconds. Refuses what `decode` refuses, except silence. Stereo stays stereo."""
    expected_s = _checked_length_s(source, max_seconds)
    with open_container(source) as container, new_mp4(target) as copy:
        heard = container.streams.audio[0]
        rate = heard.rate if heard.rate in RATES else RATES[0]
        layout = "stereo" if heard.channels > 1 else "mono"
        stream = copy.add_stream("aac", rate, {"aac_coder": "fast"}, layout=layout)
        stream.bit_rate = BIT_RATES[layout]
        samples = 0
        # Whole numbers have no overshoot or NaN for the encoder to stop at.
        for second in by_seconds(sound_frames(container), "s16", layout, rate):
            second.pts, second.time_base = samples, Fraction(1, rate)
            copy.mux(stream.encode(second))
            samples += second.samples
            progress(min(samples / rate / expected_s, 1))
        copy.mux(stream.encode(None))
    return samples / rate


def _checked_length_s(source: BinaryIO, max_seconds: float) -> float:
    """Decoding costs a fraction of encoding, so a faulty file is refused before the slow part."""
    return sum(map(len, decode_in_pieces(source, max_seconds=max_seconds, rate=CHECKING_RATE))) / CHECKING_RATE
