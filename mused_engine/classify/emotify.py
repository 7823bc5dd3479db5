"""Rebuilds the two shipped models that learn from Emotify: emotion, and the DBN for four genres."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from mused_engine.audio.decode import decode
from mused_engine.audio.features import Features
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.audio.spectra import Singles
from mused_engine.classify import emotion
from mused_engine.classify.arrays import packed
from mused_engine.classify.description import describe
from mused_engine.classify.results import EMOTIONS
from mused_engine.classify.summary import summary_of
from mused_engine.classify.training import Trained, train

Row = dict[str, str]
"""Of the set's table: `file` as a whole path, `genre`, `group`, `raters` and each of EMOTIONS."""


def ratings_of(rows: Sequence[Row]) -> tuple[Singles, Singles]:
    """The share of listeners who felt each emotion, and how many were asked."""
    table = np.array([[row[name] for name in (*EMOTIONS, "raters")] for row in rows], np.float32)
    return table[:, :-1], table[:, -1]


def emotion_weights(rows: Sequence[Row]) -> bytes:
    summaries = np.stack([summary_of(features) for features in _heard(rows)])
    return packed(emotion.fit(summaries, *ratings_of(rows)))


def trained_genres(rows: Sequence[Row]) -> Trained:
    descriptions = [describe(features) for features in _heard(rows)]
    return train(descriptions, [row["genre"] for row in rows], [row["group"] for row in rows], method="dbn")


def _heard(rows: Sequence[Row]) -> Iterator[Features]:
    return (Features(decode(Path(row["file"]), max_seconds=MAX_TAKE_S)) for row in rows)
