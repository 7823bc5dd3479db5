"""The real hums that search learns from and is measured on, alone and with sound behind them."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import PitchTrack, track_pitch
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.sources import Row, Sources, audio_of

BEHIND_DB = 10
# Training takes the first of every so many clips of speech and of music, and the benchmark the one half way between.
SPEECH_STRIDE, MUSIC_STRIDE = 4, 6


@dataclass(frozen=True, eq=False)
class Recording:
    row: Row
    corpus: str
    singer: str
    target: str
    labels: Floats | None  # MIR-QBSH's own pitch for every second frame, 0 where unvoiced
    track: PitchTrack


def read_recordings(sources: Sources, split: str) -> list[Recording]:
    def recording(row: Row) -> Recording:
        labels = sources.labels(row) if row["labels"] else None
        return Recording(row, row["corpus"], row["singer"], row["target"], labels, track_pitch(audio_of(row)))

    return [recording(row) for row in sources.hums(split)]


def read_backgrounds(sources: Sources, split: str) -> dict[str, list[Audio]]:
    speech = [row for row in sources.index("dance/audio_class") if row["label"] == "speech"]
    kinds = ("speech", speech, SPEECH_STRIDE), ("music", sources.index("dance/emotion"), MUSIC_STRIDE)
    return {
        name: [audio_of(row) for row in rows[0 if split == "train" else stride // 2 :: stride]]
        for name, rows, stride in kinds
    }


def tracked_over(hum: Audio, backgrounds: list[Audio], rng: np.random.Generator) -> PitchTrack:
    """The pitch of a hum with one of the backgrounds BEHIND_DB weaker, looped or cut to fit."""
    behind = np.resize(one_of(backgrounds, rng).samples, len(hum.samples))
    gain = np.linalg.norm(hum.samples) / np.linalg.norm(behind) * 10 ** (-BEHIND_DB / 20)
    return track_pitch(Audio(hum.samples + np.float32(gain) * behind, hum.rate))
