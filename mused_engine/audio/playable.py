"""A copy of a recording that every browser can play and seek in, without the original's tags or location."""

import tempfile
from pathlib import Path

import av

from mused_engine.audio.container import new_mp4
from mused_engine.audio.decode import Audio

CONTENT_TYPE = "audio/mp4"
SUFFIX = ".m4a"

# 48 kbit/s at 16 kHz and 144 at 48 kHz: enough for one channel of music.
BITS_PER_SAMPLE = 3


def playable_copy(audio: Audio) -> bytes:
    """AAC in an MP4 file."""
    frame = av.AudioFrame.from_ndarray(audio.samples.clip(-1, 1)[None], format="fltp", layout="mono")
    frame.rate, frame.pts = audio.rate, 0
    # FFmpeg moves the index to the front by opening the file a second time, so it needs a real one.
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, f"copy{SUFFIX}")
        with new_mp4(path) as container:
            stream = container.add_stream("aac", audio.rate, {"aac_coder": "fast"}, layout="mono")
            stream.bit_rate = BITS_PER_SAMPLE * audio.rate
            container.mux(stream.encode(frame))
            container.mux(stream.encode(None))
        return path.read_bytes()
