"""Rebuilds the two shipped models that learn from Emotify: emotion, and the DBN for four genres."""

import csv
from collections.abc import Iterator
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


def index_of(folder: Path) -> list[Row]:
    with (folder / "index.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def features_of(folder: Path, rows: list[Row]) -> Iterator[Features]:
    return (Features(decode(folder / row["file"], max_seconds=MAX_TAKE_S)) for row in rows)


def ratings_of(rows: list[Row]) -> tuple[Singles, Singles]:
    """The share of listeners who felt each emotion, and how many were asked."""
    table = np.array([[row[name] for name in (*EMOTIONS, "raters")] for row in rows], np.float32)
    return table[:, :-1], table[:, -1]


def emotion_weights(folder: Path) -> bytes:
    rows = index_of(folder)
    summaries = np.stack([summary_of(features) for features in features_of(folder, rows)])
    return packed(emotion.fit(summaries, *ratings_of(rows)))


def trained_genres(folder: Path) -> Trained:
    rows = index_of(folder)
    descriptions = [describe(features) for features in features_of(folder, rows)]
    return train(descriptions, [row["genre"] for row in rows], [row["group"] for row in rows], method="dbn")
