"""Everything that any method needs from one track. It is cached, and is under 200 kB however long the track is."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.features import MEL_CENTRES_HZ, Features
from mused_engine.audio.spectra import RATE
from mused_engine.classify.emotion import likeness_of
from mused_engine.classify.encoder import Encoder
from mused_engine.classify.saving import packed, unpacked
from mused_engine.classify.summary import summary_of
from mused_engine.classify.timbre import cepstra, compressed, pooled, ripple_of, sounding

EXCERPT_FRAMES, EXCERPTS = 250, 6
"""Five seconds each, spread over the track."""
PRE_EMPHASIS = 0.97


@dataclass(frozen=True, eq=False)
class Description:
    summary: Singles  # statistics of the whole track, for the linear model
    excerpts: Singles  # (excerpts, frames, 40 short-time values), for the DBN and the HMM
    embedding: Singles  # the encoder's; empty without one
    encoder: str | None  # its id
    likeness: Singles  # 32 values of unit length: the larger the dot product of two, the more alike the tracks

    def to_bytes(self) -> bytes:
        arrays = {"summary": self.summary, "embedding": self.embedding, "likeness": self.likeness}
        return packed({**arrays, "excerpts": self.excerpts.astype(np.float16)}, self.encoder or "")

    @classmethod
    def from_bytes(cls, saved: bytes) -> "Description":
        arrays, encoder = unpacked(saved, str)
        return cls(encoder=encoder or None, **{name: array.astype(np.float32) for name, array in arrays.items()})


def describe(features: Features, encoder: Encoder | None = None) -> Description:
    """Cache it under results.VERSION and the encoder's id. One made with an encoder also serves models without."""
    summary = summary_of(features)
    embedding = encoder.embed(features.audio) if encoder else np.zeros(0, np.float32)
    heard_by = encoder.card.id if encoder else None
    return Description(summary, _excerpts(features.mel), embedding, heard_by, likeness_of(summary))


def _excerpts(mel: Singles) -> Singles:
    """16 cepstra, then in 8 bands each: the level, how marked the partials are, and how fast they change."""
    # The filter 1 - a/z, applied as its gain at the centre of each band.
    turns = MEL_CENTRES_HZ / RATE
    gains = np.abs(1 - PRE_EMPHASIS * np.exp(-2j * np.pi * turns)).astype(np.float32)
    logs = compressed(sounding(mel, at_least=EXCERPT_FRAMES) * gains)
    count = min(round(len(logs) / EXCERPT_FRAMES), EXCERPTS)
    starts = np.linspace(0, len(logs) - EXCERPT_FRAMES, count).astype(int)
    logs = logs[starts[:, None] + np.arange(EXCERPT_FRAMES)]
    ripple = ripple_of(logs)
    flutter = np.diff(ripple, axis=1, prepend=ripple[:, 1:2])
    values = cepstra(logs, 16), pooled(logs, 8), 4 * pooled(np.abs(ripple), 8), 4 * pooled(np.abs(flutter), 8)
    # Rounded as the cache rounds it, so that both give the same answers.
    return np.concatenate(values, axis=-1).astype(np.float16).astype(np.float32)
