"""Starter tunes as passages, and recordings cut and joined."""

from functools import cache

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE
from mused_engine.score.formats import read_score
from mused_engine.score.passage import passage_of
from tests.tunes import jianpu


@cache
def tune(name="happy-birthday", **which):
    return passage_of(read_score(jianpu(name).encode(), "tune.jps").score, **which)


def joined(*pieces):
    """Recordings, or seconds of silence."""
    samples = (each.samples if isinstance(each, Audio) else np.zeros(round(each * RATE)) for each in pieces)
    return Audio(np.concatenate(list(samples)).astype(np.float32), RATE)


def faults(assessment):
    return {row: note.verdict for row, note in enumerate(assessment.notes) if note.verdict != "correct"}


def remarks(assessment):
    return {remark.code: remark.params for remark in assessment.remarks}
