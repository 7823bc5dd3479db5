"""Cuts a long recording into speech, music, effects and silence.

An HMM with neural predictors for each class gives the likelihood of every frame. `hmm-predictor` decodes those as
they are. `hmm-discriminative` first has a network weigh them, with other cues, over the seconds around.
"""

import itertools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO

import numpy as np
from scipy.special import log_softmax

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.decode import decode_in_pieces
from mused_engine.audio.limits import MAX_LESSON_S
from mused_engine.audio.spectra import RATE
from mused_engine.classify import predictor
from mused_engine.classify.moments import BLOCK, FRAMES, MOMENT, Moments, moments_of
from mused_engine.classify.results import SOUND_CLASSES, VERSION, Segment, Segmentation, SegmentMethod
from mused_engine.classify.saving import WEIGHTS, Arrays, shipped_arrays
from mused_engine.frames import likeliest_states, run_starts
from mused_engine.networks.running import shipped

PREDICTORS, SCORER = WEIGHTS / "sound_predictors.safetensors", WEIGHTS / "sound_scorer.safetensors"
SILENCE = SOUND_CLASSES.index("silence")
TOLLS = np.array([0.0 if label == "silence" else 9.0 for label in SOUND_CLASSES])
"""In nats, to enter or to leave each class. Neighbouring moments are far from independent, so an interruption needs
about a second of evidence, and a sound amid silence half of that."""
MAX_DOUBT = 4
"""In nats: the most that one moment can count against a class."""
INAUDIBLE_DB, FAR_BELOW_DB = -75, -45
"""Against full scale, and against the recording's loud passages. Under either, a moment is silent."""
PAUSE_S, BREAK_S = 1.5, 4.0
"""A shorter silence is part of the sound before it: between two classes, and within one."""
ENVELOPE_POINTS = 4000


def segment(
    source: Path | BinaryIO,
    *,
    method: SegmentMethod = "hmm-discriminative",
    progress: Callable[[float], None] = lambda share: None,
) -> Segmentation:
    """Of a file or a seekable stream of up to three hours. Refuses what `decode` refuses, except silence."""
    if isinstance(source, Path):
        with source.open("rb") as file:
            return segment(file, method=method, progress=progress)
    size, samples = source.seek(0, 2), 0

    def pieces() -> Iterator[Singles]:
        nonlocal samples
        read = 0
        for second, piece in enumerate(decode_in_pieces(source, max_seconds=MAX_LESSON_S, rate=RATE)):
            samples += len(piece)
            if second % 60 == 0:
                read = max(read, source.tell())
                progress(0.9 * min(read / size, 1))
            yield piece

    moments = moments_of(pieces())
    duration_s = round(samples / RATE, 3)
    edges = np.linspace(0, len(moments.peaks), min(len(moments.peaks), ENVELOPE_POINTS), endpoint=False).astype(int)
    envelope = np.maximum.reduceat(moments.peaks, edges).astype(float).clip(0, 1).round(3)
    segments = segments_of(moments, method, duration_s=duration_s)
    progress(1)
    return Segmentation(duration_s, segments, tuple(envelope.tolist()), method, VERSION)


def segments_of(moments: Moments, method: SegmentMethod, *, duration_s: float) -> tuple[Segment, ...]:
    scores = likelihoods_of(moments, shipped_arrays(PREDICTORS))
    if method == "hmm-discriminative":
        scores = log_softmax(shipped(SCORER)(scorer_inputs(moments, scores)), axis=1)
    scores = np.maximum(scores, -MAX_DOUBT)
    silent = (moments.levels_db < INAUDIBLE_DB) | (moments.relative_db < FAR_BELOW_DB)
    # Gently, since the gaps between words and between ticks can be as silent as this.
    scores[silent, SILENCE] = np.maximum(scores[silent, SILENCE], scores[silent].max(axis=1) + 0.1)
    path = _without_pauses(_viterbi(scores, TOLLS))
    return tuple(
        Segment(start * MOMENT / RATE, min(end * MOMENT / RATE, duration_s), SOUND_CLASSES[path[start]])
        for start, end in _runs(path)
    )


def likelihoods_of(moments: Moments, predictors: Arrays) -> Singles:
    """(moments, classes): the HMMs' log likelihood of a frame, against that of all the classes together."""
    runs = (moments.cepstra[start : start + BLOCK] for start in range(0, len(moments.cepstra), BLOCK))
    frames = np.concatenate([predictor.frame_scores(predictors, run.reshape(1, -1, run.shape[-1])) for run in runs])
    return np.asarray(log_softmax(frames.reshape(-1, FRAMES, len(SOUND_CLASSES)).mean(axis=1), axis=1), np.float32)


def scorer_inputs(moments: Moments, likelihoods: Singles) -> Singles:
    levels = np.maximum(moments.relative_db, FAR_BELOW_DB) / 10 + 1
    return np.column_stack([moments.cues, np.maximum(likelihoods, -MAX_DOUBT) / 2 + 1, levels])


def _viterbi(scores: Singles, tolls: Floats) -> Ints:
    """A change of class pays the toll of the one that it leaves and of the one that it enters."""
    return likeliest_states(scores, np.add.outer(tolls, tolls) * (1 - np.eye(len(tolls))))[0]


def _without_pauses(path: Ints) -> Ints:
    for start, end in _runs(path):
        if path[start] == SILENCE and end - start < len(path):
            within = start > 0 and end < len(path) and path[start - 1] == path[end]
            if (end - start) * MOMENT / RATE < (BREAK_S if within else PAUSE_S):
                path[start:end] = path[start - 1 if start else end]
    return path


def _runs(path: Ints) -> list[tuple[int, int]]:
    return list(itertools.pairwise([*run_starts(path).tolist(), len(path)]))
