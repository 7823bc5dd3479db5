"""From taps or a recording to an assessment. The job and the `assess` command both come here."""

from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import BinaryIO, Literal

import numpy as np
from msgspec.structs import replace

from mused_engine.arrays import Floats
from mused_engine.assessing import assess_file, refusal, worst_bars
from mused_engine.assessment import TIMING_FAULT, Assessment, NoteResult
from mused_engine.audio.decode import Audio
from mused_engine.errors import Notice
from mused_engine.score.passage import Passage
from mused_engine.singing.rhythm.attempt import Attempt, attempt_at, rhythm_of
from mused_engine.singing.rhythm.onsets import find_onsets
from mused_engine.singing.rhythm.remarks import remarks_on

METHOD, VERSION = "rhythm-beam", "1"
_refusal = partial(refusal, METHOD, VERSION)
FULL_CREDIT, NO_CREDIT = 0.6, 1.7
"""In leeways. Credit fades between them, so that a millisecond never decides a score."""
STEADY, UNSTEADY = 0.04, 0.25
"""Changes of tempo from start to end that earn all and none of the credit for steadiness."""
STEADINESS_WEIGHT = 0.2
AGAINST_CHANCE = 1.5
"""With tempo and start fitted, random strokes earn about half the credit. This power brings that to a third."""
BOUNCE_S = 0.04
"""Two fingers that land this close together are one tap."""
COUNT_IN_S = 0.4
"""A stroke more than this before the first note is the student counting along."""
FEWEST_STROKES = 3
EXPLAINED_SHARE = 0.3
"""With less than this share of its strokes on notes, a take is talk, noise or other music."""
CHANCE_SHARE, FAR_TEMPO = 0.6, 1.3
"""Some tempo lets any talk earn up to this share of the credit, so one that is this far off must earn more."""
HEARD_FOR_S = 0.25


@dataclass(frozen=True)
class Beat:
    """What the page counted in."""

    start_s: float  # when the passage's first bar began, in the take's time
    calibrated: bool  # The device's delay is in `start_s`, so the strokes can be compared with the beat.
    clicked: bool  # The click went on after the count-in.


def assess_recording(source: Path | BinaryIO, passage: Passage, *, beat: Beat | None = None) -> Assessment:
    def assess(audio: Audio) -> Assessment:
        return assess_strokes(find_onsets(audio), passage, beat=beat)

    return assess_file(source, assess, partial(_refusal, passage))


def assess_strokes(strokes_s: Floats, passage: Passage, *, beat: Beat | None = None) -> Assessment:
    """The score is for the pattern at the performer's own tempo and start. Keeping to the `beat` is reported apart."""
    rhythm, strokes_s = rhythm_of(passage), np.sort(strokes_s)
    strokes_s = strokes_s[np.diff(strokes_s, prepend=-np.inf) > BOUNCE_S]
    if beat:
        strokes_s = strokes_s[strokes_s > beat.start_s + rhythm.onsets_s[0] - COUNT_IN_S]
    count = len(rhythm.onsets_s)
    if len(strokes_s) < min(FEWEST_STROKES, count):
        return _refusal(passage, Notice("rhythm_too_little", "Too few taps, claps or syllables were heard to judge."))
    attempt = attempt_at(rhythm, strokes_s, start_s=beat.start_s if beat else None)
    credit, extras = _credit(attempt.late_s, attempt), int(attempt.extras_after.sum())
    reached = attempt.notes[-1] + 1
    earned = credit.sum() / (reached + extras)
    is_chance = earned < CHANCE_SHARE and not 1 / FAR_TEMPO < attempt.speed < FAR_TEMPO
    if is_chance or credit.sum() < EXPLAINED_SHARE * (len(credit) + extras):
        return _refusal(passage, Notice("rhythm_not_found", "This does not sound like this rhythm."))

    steadiness = float(np.interp(abs(np.log(attempt.speeding)), [STEADY, UNSTEADY], [1, 0]))
    indicators = {
        "rhythm": credit.mean(),
        "completeness": len(credit) / count,
        "no_extras": len(credit) / (len(credit) + extras),
        "steady_tempo": steadiness * (1 - attempt.resumed.mean()),
    }
    if attempt.after_rest.any():
        broken = attempt.extras_after[attempt.notes - 1] > 0
        indicators["rests"] = (_credit(attempt.entry_s, attempt) * ~broken)[attempt.after_rest].mean()
    behind_s = _behind_s(attempt, beat)
    if behind_s is not None:
        indicators["on_beat"] = _credit(behind_s, attempt).mean()
    accuracy = earned**AGAINST_CHANCE
    return Assessment(
        METHOD,
        VERSION,
        score=round(float(100 * reached / count * accuracy * (1 - STEADINESS_WEIGHT * (1 - steadiness))), 1),
        doubt=None,
        indicators={name: round(float(share), 3) for name, share in indicators.items()},
        notes=_results(attempt, passage),
        extra_notes=extras,
        practise_bars=_practise_bars(attempt),
        remarks=tuple(remarks_on(attempt, behind_s)),
    )


def _credit(errors_s: Floats, attempt: Attempt) -> Floats:
    return np.asarray(np.interp(np.abs(errors_s) / attempt.leeway_s, [FULL_CREDIT, NO_CREDIT], [1, 0]))


def _behind_s(attempt: Attempt, beat: Beat | None) -> Floats | None:
    """A count-in alone holds for the first bar. After that the beat is the performer's own."""
    if not (beat and beat.calibrated):
        return None
    bars = attempt.rhythm.bars[attempt.notes]
    opening = max(FEWEST_STROKES, int(np.cumprod(bars == bars[0]).sum()))
    return attempt.behind_s(beat.start_s)[: None if beat.clicked else opening]


def _results(attempt: Attempt, passage: Passage) -> tuple[NoteResult, ...]:
    places = {note: place for place, note in enumerate(attempt.notes.tolist())}
    extras = dict(enumerate(attempt.extras_after.tolist()))
    results = []
    for row, note in enumerate(attempt.rhythm.of_rows.tolist()):
        result = passage.unheard(row, "unsure" if note < 0 else "missed")
        if extras.pop(note, 0):  # once for a chord
            result = replace(result, techniques=("extra_stroke",))
        if note in places:
            heard_s, late_s = float(attempt.heard_s[places[note]]), float(attempt.late_s[places[note]])
            timing: Literal["on_time", "early", "late"] = "late" if late_s > 0 else "early"
            result = replace(
                result,
                verdict="correct",
                heard_s=round(heard_s, 3),
                heard_end_s=round(heard_s + HEARD_FOR_S, 3),
                timing_ms=round(1000 * late_s),
                timing=timing if abs(late_s) > attempt.leeway_s else "on_time",
            )
        results.append(result)
    return tuple(results)


def _practise_bars(attempt: Attempt) -> tuple[int, ...]:
    faults = np.ones(len(attempt.extras_after))
    faults[attempt.notes] = TIMING_FAULT * (np.abs(attempt.late_s) > attempt.leeway_s)
    return worst_bars(attempt.rhythm.bars, faults + attempt.extras_after)
