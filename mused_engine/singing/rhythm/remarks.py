"""What a teacher would say about a rhythm as a whole."""

from collections.abc import Iterator

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.assessment import MOST_REMARKS_OF_A_KIND
from mused_engine.errors import Notice
from mused_engine.singing.rhythm.attempt import Attempt

DRIFT = 1.06
"""A listener notices a tempo that has changed by this factor."""
OTHER_TEMPO = 1.12
OFF_BEAT_S = 0.05
"""Well over what a device's measured delay is wrong by."""
CONSISTENT_SHARE = 0.75
HABIT_SHARE = 0.5
LONG_NOTE = 1.4
"""Times an ordinary one."""
STOP_S = 0.5
UNFINISHED_NOTES = 3


def remarks_on(attempt: Attempt, behind_s: Floats | None) -> Iterator[Notice]:
    """`behind_s` is each stroke's distance from the click, where that is known."""
    tempo = list(_on_tempo(attempt))
    yield from tempo
    if behind_s is not None and not tempo:
        yield from _on_beat(behind_s)
    yield from _on_waiting(attempt)
    bars = attempt.rhythm.bars
    for bar in bars[attempt.notes[attempt.resumed & (attempt.entry_s > STOP_S)]][:MOST_REMARKS_OF_A_KIND].tolist():
        yield Notice(
            "rhythm_stopped", f"You stopped in bar {bar}. Keep the beat going, even after a slip.", {"bar": bar}
        )
    if len(bars) - 1 - attempt.notes[-1] >= UNFINISHED_NOTES:
        bar = int(bars[attempt.notes[-1]])
        yield Notice("rhythm_unfinished", f"Nothing was heard after bar {bar}.", {"bar": bar})


def _on_tempo(attempt: Attempt) -> Iterator[Notice]:
    change, speed = round(100 * abs(attempt.speeding - 1)), round(100 * attempt.speed)
    if attempt.speeding > DRIFT:
        message = f"You rushed: the end was {change}% faster than the start. Count the beats aloud."
        yield Notice("rhythm_rushing", message, {"percent": change})
    elif attempt.speeding < 1 / DRIFT:
        message = f"You dragged: the end was {change}% slower than the start. Count the beats aloud."
        yield Notice("rhythm_dragging", message, {"percent": change})
    elif not 1 / OTHER_TEMPO < attempt.speed < OTHER_TEMPO:
        yield Notice("rhythm_other_tempo", f"You took it at {speed}% of the set tempo.", {"percent": speed})


def _on_beat(behind_s: Floats) -> Iterator[Notice]:
    usual_s = float(np.median(behind_s))
    if abs(usual_s) < OFF_BEAT_S or np.mean(behind_s * np.sign(usual_s) > OFF_BEAT_S / 2) < CONSISTENT_SHARE:
        return
    ms = 10 * round(100 * abs(usual_s))
    if usual_s < 0:
        yield Notice("rhythm_ahead", f"You were about {ms} ms ahead of the beat. Let it come to you.", {"ms": ms})
    else:
        message = f"You were about {ms} ms behind the beat. Move with it, rather than after hearing it."
        yield Notice("rhythm_behind", message, {"ms": ms})


def _on_waiting(attempt: Attempt) -> Iterator[Notice]:
    if len(attempt.notes) < 2:
        return
    gaps_s = np.diff(attempt.rhythm.onsets_s)
    after_long = (gaps_s[attempt.notes - 1] > LONG_NOTE * np.median(gaps_s)) & (attempt.notes > attempt.notes[0])
    after_long &= ~attempt.after_rest
    cut = attempt.entry_s < -attempt.leeway_s
    if cut[attempt.after_rest].sum() > HABIT_SHARE * attempt.after_rest.sum():
        yield Notice("rhythm_short_rests", "You cut the rests short. Count through each one.")
    if cut[after_long].sum() > max(1, HABIT_SHARE * after_long.sum()):
        yield Notice("rhythm_short_notes", "You cut the long notes short. Give each its full count.")
