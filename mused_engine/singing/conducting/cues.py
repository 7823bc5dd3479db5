"""Whether each entry was cued, in time for its singers to breathe."""

import numpy as np

from mused_engine.singing.conducting.align import Alignment
from mused_engine.singing.conducting.findings import Fault, Finding, fault
from mused_engine.singing.conducting.gestures import GivenCue
from mused_engine.singing.conducting.plan import ConductingPlan

IN_TIME = (-2.5, 0.2)
"""Beats after the entry. The beat before it is best, and a hand that moves with the entry's own beat still counts."""
MEANT = (-6, 2)
"""A cue to the right part within this many beats was meant for the entry."""
MISTIMED_CREDIT = 0.5
STRAY_WEIGHT = 0.5
"""Of an entry. Without it, cueing everybody all the time would be perfect."""


def judge_cues(plan: ConductingPlan, alignment: Alignment, cues: tuple[GivenCue, ...]) -> Finding | None:
    names = {voice.part: voice.name for voice in plan.voices}
    cues = tuple(cue for cue in cues if cue.part in names)
    places, parts = alignment.place_of(np.array([cue.time_s for cue in cues])), [cue.part for cue in cues]
    stray = np.ones(len(cues), bool)
    credits: list[float] = []
    faults: list[Fault] = []
    for entry in plan.entries:
        lags = places - entry.beat
        meant = np.isin(parts, entry.parts) & (MEANT[0] <= lags) & (lags <= MEANT[1])
        stray &= ~meant
        if entry.beat >= alignment.reached:
            continue
        bar, part = plan.beats[entry.beat].bar, " + ".join(names[index] for index in entry.parts)
        if (meant & (IN_TIME[0] <= lags) & (lags <= IN_TIME[1])).any():
            credits.append(1)
            continue
        credits.append(MISTIMED_CREDIT * meant.any())
        if not meant.any():
            message = f"Bar {bar}: {part} came in with no cue."
            faults.append(fault("conducting_cue_missed", message, weight=1, bar=bar, part=part))
        elif lags[meant].max() > 0:
            message = f"Bar {bar}: the cue for {part} came after the entry. Give it a beat ahead."
            faults.append(fault("conducting_cue_late", message, weight=0.5, bar=bar, part=part))
        else:
            message = f"Bar {bar}: the cue for {part} came too early. Give it a beat ahead."
            faults.append(fault("conducting_cue_early", message, weight=0.5, bar=bar, part=part))
    for index in np.flatnonzero(stray):
        bar, part = plan.beats[min(max(int(places[index]), 0), len(plan.beats) - 1)].bar, names[parts[index]]
        message = f"Bar {bar}: you cued {part}, who had no entry there."
        faults.append(fault("conducting_cue_stray", message, weight=0.3, bar=bar, part=part))
    return Finding(float(sum(credits) / (len(credits) + STRAY_WEIGHT * stray.sum())), faults) if credits else None
