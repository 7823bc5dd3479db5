"""From what was sung to what a teacher says of it: indicators, a score, bars to practise and remarks."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.assessing import worst_bars
from mused_engine.assessment import MOST_REMARKS_OF_A_KIND, TIMING_FAULT
from mused_engine.errors import Notice
from mused_engine.singing.attempt import Attempt
from mused_engine.singing.spans import within_octave
from mused_engine.singing.tuning import Tuning
from mused_engine.timing import Timing

SCORE_WEIGHTS = {
    "melody": 0.3,
    "intervals": 0.3,
    "rhythm": 0.2,
    "pitch": 0.05,
    "intonation": 0.05,
    "key": 0.05,
    "fluency": 0.05,
}
"""Rounded from what ranks exam attempts as experts do: they forgive fine tuning sooner than a lost tune or beat."""
KEY_LOST_SEMITONES = 1.0
WOBBLE_SEMITONES = 0.5
"""More than an ordinary vibrato strays. A wide one has been taken out before."""
NOTES_FOR_A_BREAK = 4
"""A take that breaks off once in so many notes has no fluency at all."""
REMARKABLE_DRIFT_CENTS = 40
REMARKABLE_TEMPO_CHANGE = 1.15
TEMPO_NOTES = 12
"""Fewer notes show no trend in the tempo."""


@dataclass(frozen=True, eq=False)
class Findings:
    attempt: Attempt
    tuning: Tuning
    timing: Timing
    bars: Ints  # of every note of the tune, sung or not
    tolerance: float  # semitones

    @property
    def correct(self) -> Bools:
        return np.abs(self.tuning.errors) <= self.tolerance

    @property
    def on_time(self) -> Bools:
        return np.abs(self.timing.late_s) <= self.timing.leeway_s


def _credit(errors: Floats, half: float) -> float:
    """The mean of marks that are full for no error, a half at `half`, and soon nothing beyond it."""
    return float(np.mean(1 / (1 + np.abs(errors / half) ** 3))) if len(errors) else 1.0


def indicators_of(found: Findings) -> dict[str, float]:
    """`pitch` and `completeness` are shares of all the notes, and the rest of those that were sung."""
    attempt, tuning, count = found.attempt, found.tuning, len(found.bars)
    intervals = within_octave(np.diff(attempt.offsets)[~attempt.resumed[1:]])
    breaks = len(attempt.returns) + found.timing.stops.sum() + attempt.extra_notes / 2
    on_notes = attempt.weights.sum() / (attempt.weights.sum() + attempt.stray_weight)
    return {
        "pitch": float(found.correct.sum() / count),
        "melody": float(on_notes * _credit(tuning.errors, 2 * found.tolerance)),
        "intonation": _credit(tuning.errors, found.tolerance),
        "intervals": _credit(intervals, 2 * found.tolerance),
        "key": _credit(tuning.keys - np.median(tuning.keys), KEY_LOST_SEMITONES / 2),
        "steadiness": _credit(attempt.wobbles, WOBBLE_SEMITONES),
        "rhythm": _credit(found.timing.late_s, found.timing.leeway_s),
        "fluency": float(max(0, 1 - NOTES_FOR_A_BREAK * breaks / len(attempt.notes))),
        "completeness": len(attempt.notes) / count,
    }


def score_of(indicators: dict[str, float]) -> float:
    """From 0 to 100. Notes that were not sung earn nothing.

    The quality of the rest is squared, since even a tune sung at random comes near half of its notes.
    """
    sung = indicators["completeness"]
    shares = indicators | {"pitch": indicators["pitch"] / sung}
    return round(100 * sung * sum(weight * shares[name] for name, weight in SCORE_WEIGHTS.items()) ** 2, 1)


def bars_to_practise(found: Findings) -> tuple[int, ...]:
    faults = np.ones(len(found.bars))
    faults[found.attempt.notes] = ~found.correct + TIMING_FAULT * ~found.on_time + found.timing.stops
    faults[found.attempt.returns] += TIMING_FAULT
    # After a stop for good, the place to work on is where it happened, not the fullest bar of the rest.
    unreached = found.bars[found.attempt.notes[-1] + 1 :]
    faults[len(faults) - len(unreached) :] *= unreached == unreached[:1]
    return worst_bars(found.bars, faults)


def remarks_on(found: Findings) -> tuple[Notice, ...]:
    return (*_on_key(found), *_on_course(found), *_on_tempo(found))


def _on_key(found: Findings) -> list[Notice]:
    tuning, remarks = found.tuning, []
    drift = round(100 * float(tuning.drifts[np.abs(tuning.drifts).argmax()]))
    if (cents := abs(drift)) >= REMARKABLE_DRIFT_CENTS:
        if drift < 0:
            remarks.append(Notice("sung_drifted_flat", f"The key sank gradually, by {cents} cents.", {"cents": cents}))
        else:
            remarks.append(Notice("sung_drifted_sharp", f"The key rose gradually, by {cents} cents.", {"cents": cents}))
    for row in tuning.slips[:MOST_REMARKS_OF_A_KIND]:
        bar, step = int(found.bars[found.attempt.notes[row]]), tuning.keys[row] - tuning.keys[row - 1]
        cents = round(100 * abs(float(step)))
        if step < 0:
            message = f"After a wrong interval in bar {bar}, the singing went on {cents} cents lower."
            remarks.append(Notice("sung_slipped_down", message, {"bar": bar, "cents": cents}))
        else:
            message = f"After a wrong interval in bar {bar}, the singing went on {cents} cents higher."
            remarks.append(Notice("sung_slipped_up", message, {"bar": bar, "cents": cents}))
    return remarks


def _on_course(found: Findings) -> list[Notice]:
    notes, bars = found.attempt.notes, found.bars
    remarks = []
    if bars[notes[0]] != bars[0]:
        bar = int(bars[notes[0]])
        remarks.append(Notice("sung_began_late", f"The singing began at bar {bar}.", {"bar": bar}))
    stops = bars[notes[found.timing.stops]][:MOST_REMARKS_OF_A_KIND].tolist()
    remarks += [Notice("sung_stopped", f"There was a stop at bar {bar}.", {"bar": bar}) for bar in stops]
    for bar in bars[found.attempt.returns][:MOST_REMARKS_OF_A_KIND].tolist():
        message = f"The singing went back to bar {bar}. The later try counts."
        remarks.append(Notice("sung_went_back", message, {"bar": bar}))
    if (bars[notes[-1] :] != bars[notes[-1]]).any():
        bar = int(bars[notes[-1]])
        remarks.append(Notice("sung_unfinished", f"The singing ended early, in bar {bar}.", {"bar": bar}))
    return remarks


def _on_tempo(found: Findings) -> list[Notice]:
    if len(found.timing.stretch) < TEMPO_NOTES:
        return []
    opening, _, close = (float(np.median(third)) for third in np.array_split(found.timing.stretch, 3))
    percent = round(100 * abs(opening / close - 1))
    if opening > REMARKABLE_TEMPO_CHANGE * close:
        return [Notice("sung_hurried", f"The tempo rose by {percent}%.", {"percent": percent})]
    if close > REMARKABLE_TEMPO_CHANGE * opening:
        return [Notice("sung_dragged", f"The tempo fell by {percent}%.", {"percent": percent})]
    return []
