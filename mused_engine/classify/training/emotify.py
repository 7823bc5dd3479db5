"""Rebuilds the two shipped models that learn from Emotify: emotion, and the DBN for four genres."""

from collections.abc import Sequence

import msgspec
import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.features import Features
from mused_engine.classify import emotion
from mused_engine.classify.description import describe
from mused_engine.classify.learning import train
from mused_engine.classify.results import EMOTIONS
from mused_engine.classify.saving import packed
from mused_engine.classify.summary import summary_of
from mused_engine.corpus.sources import Row, Sources, audio_of


def ratings_of(rows: Sequence[Row]) -> tuple[Singles, Singles]:
    """The share of listeners who felt each emotion, and how many were asked."""
    table = np.array([[row[name] for name in (*EMOTIONS, "raters")] for row in rows], np.float32)
    return table[:, :-1], table[:, -1]


def emotion_weights(sources: Sources) -> bytes:
    rows = sources.index("dance/emotion")
    summaries = np.stack([summary_of(Features(audio_of(row))) for row in rows])
    return packed(emotion.fit(summaries, *ratings_of(rows)))


def genre_weights(sources: Sources) -> tuple[bytes, bytes]:
    """The model and its report."""
    rows = sources.index("dance/emotion")
    descriptions = [describe(Features(audio_of(row))) for row in rows]
    trained = train(descriptions, [row["genre"] for row in rows], [row["group"] for row in rows], method="dbn")
    return trained.models["dbn"].to_bytes(), msgspec.json.encode(trained.report)
