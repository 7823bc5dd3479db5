"""A scripted conductor, for the tests and the demo."""

from collections.abc import Container

import numpy as np

from mused_engine.singing.conducting.gestures import Gestures, GivenCue
from mused_engine.singing.conducting.plan import ConductingPlan

HOLD_BEATS = 2


def conduct(
    plan: ConductingPlan,
    rng: np.random.Generator,
    *,
    jitter_s: float = 0.01,
    rush: float = 0,
    holds: bool = True,
    changes: bool = True,
    uncued: Container[int] = (),
) -> Gestures:
    """`rush` is how much faster the last beat is than written, as a share. `uncued` are parts."""
    lengths_s = np.array([beat.length_s if changes else plan.beats[0].pulse_s for beat in plan.beats])
    for fermata in plan.fermatas() if holds else ():
        lengths_s[fermata[-1]] *= 1 + HOLD_BEATS
    lengths_s /= np.linspace(1, 1 + rush, len(lengths_s))
    times_s = np.cumsum([1, plan.beats[0].pulse_s, *lengths_s]) + rng.normal(0, jitter_s, len(lengths_s) + 2)
    cues = (GivenCue(float(times_s[entry.beat]), entry.parts[0]) for entry in plan.entries)
    return Gestures(tuple(times_s.round(3).tolist()), tuple(cue for cue in cues if cue.part not in uncued))
