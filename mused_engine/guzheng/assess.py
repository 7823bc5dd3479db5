"""A guzheng take against its passage, from the file to the assessment. The job and the `assess` command come here."""

from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
from msgspec.structs import replace

from mused_engine.assessing import assess_file, refusal, warm_up_passage
from mused_engine.assessment import Assessment, NoteResult
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import padded
from mused_engine.guzheng.indicators import TOLERANCE_CENTS
from mused_engine.guzheng.listening import marks
from mused_engine.guzheng.listening.attempt import attempt_at
from mused_engine.guzheng.listening.contours import peaks_of
from mused_engine.guzheng.listening.doubts import doubt_about_piece, doubt_about_sound
from mused_engine.guzheng.listening.plucks import plucks_in
from mused_engine.guzheng.listening.written import tuning_for
from mused_engine.guzheng.synthetic import play
from mused_engine.score.passage import Passage

METHOD, VERSION = "pluck-alignment", "1"
_refusal = partial(refusal, METHOD, VERSION)


def assess_recording(
    source: Path | BinaryIO, passage: Passage, *, tuning: str | None = None, tolerance_cents: float = TOLERANCE_CENTS
) -> Assessment:
    assess = partial(assess_playing, passage=passage, tuning=tuning, tolerance_cents=tolerance_cents)
    return assess_file(source, assess, partial(_refusal, passage))


def assess_playing(
    audio: Audio, passage: Passage, *, tuning: str | None = None, tolerance_cents: float = TOLERANCE_CENTS
) -> Assessment:
    """`audio` is at the decoder's default rate. A pressed note is correct within `tolerance_cents`."""
    strings = tuning_for(passage, tuning)
    take = padded(audio.samples)
    plucks = plucks_in(take)
    if doubt := doubt_about_sound(plucks):
        return _refusal(passage, doubt)
    found = marks.findings_of(passage, attempt_at(passage, plucks, peaks_of(take)), strings, tolerance_cents)
    if doubt := doubt_about_piece(found):
        return _refusal(passage, doubt)
    indicators = marks.indicators_of(found)
    return Assessment(
        method=METHOD,
        method_version=VERSION,
        score=marks.score_of(indicators),
        doubt=None,
        indicators={name: round(share, 3) for name, share in indicators.items()},
        notes=tuple(_result(found, row) for row in range(len(passage))),
        extra_notes=len(found.attempt.extras_s),
        practise_bars=marks.bars_to_practise(found),
        remarks=marks.remarks_on(found),
    )


def warm_up() -> None:
    """Load the network and the compiled searches, so that the first take is as quick as the rest."""
    passage = warm_up_passage(62)
    assess_playing(play(passage), passage)


def _result(found: marks.Findings, row: int) -> NoteResult:
    attempt, missed = found.attempt, found.passage.unheard(row, "missed")
    if np.isnan(attempt.heard_s[row]):
        return missed
    late_s = float(attempt.late_s[row])
    return replace(
        missed,
        verdict="correct" if found.correct[row] else "wrong_pitch",
        heard_s=round(float(attempt.heard_s[row]), 3),
        heard_end_s=round(float(attempt.ends_s[row]), 3),
        cents=round(100 * float(attempt.errors[row]), 1),
        timing_ms=float(round(1000 * late_s)),
        timing="on_time" if found.on_time[row] else "late" if late_s > 0 else "early",
        techniques=tuple(sorted(attempt.techniques[row])),
    )
