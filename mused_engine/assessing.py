"""What the assessors of singing, rhythm and guzheng playing have in common."""

from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

import numpy as np

from mused_engine.arrays import Floats, Ints
from mused_engine.assessment import PRACTISE_BARS, Assessment
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.errors import InputError, Notice
from mused_engine.score.passage import Passage


def assess_file(
    source: Path | BinaryIO, assess: Callable[[Audio], Assessment], refuse: Callable[[Notice], Assessment]
) -> Assessment:
    """A silent take is a result, "could not assess". A file that cannot be read is an error."""
    try:
        audio = decode(source, max_seconds=MAX_TAKE_S)
    except InputError as error:
        if error.notice.code == "audio_silent":
            return refuse(error.notice)
        raise
    return assess(audio)


def refusal(method: str, version: str, passage: Passage, doubt: Notice) -> Assessment:
    """The result for a take that cannot be assessed."""
    notes = tuple(passage.unheard(row, "unsure") for row in range(len(passage)))
    return Assessment(method, version, None, doubt, {}, notes, 0, (), ())


def worst_bars(bars: Ints, faults: Floats) -> tuple[int, ...]:
    """From each note's bar and the weight of its faults."""
    by_bar = np.bincount(bars, faults)
    return tuple(int(bar) for bar in np.argsort(-by_bar, kind="stable")[:PRACTISE_BARS] if by_bar[bar])


def warm_up_passage(lowest: int) -> Passage:
    """Three rising notes, which take an assessor through all of its compiled code."""
    onsets, lengths = np.arange(3.0) / 2, np.full(3, 0.5)
    return Passage(("", "", ""), np.ones(3, np.int64), onsets, lengths, onsets, lengths, lowest + 4 * onsets)
