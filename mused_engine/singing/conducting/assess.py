"""A conductor's take against the plan of its passage."""

import math
from collections import Counter

from mused_engine.assessment import MOST_REMARKS_OF_A_KIND, PRACTISE_BARS, Assessment, BeatTempo
from mused_engine.errors import Notice
from mused_engine.singing.conducting.align import align
from mused_engine.singing.conducting.cues import judge_cues
from mused_engine.singing.conducting.findings import Fault, Finding, fault
from mused_engine.singing.conducting.gestures import Gestures
from mused_engine.singing.conducting.plan import ConductingPlan
from mused_engine.singing.conducting.timing import Timing

METHOD, VERSION = "beat-alignment", "1"
WEIGHTS = {"preparation": 1, "set_tempo": 1, "steady_beat": 4, "tempo_changes": 2, "fermatas": 1.5, "cues": 2}
"""A beat that cannot be trusted spoils every bar, a missed fermata a phrase, and a missed cue one part's entry."""
INDICATORS = (*WEIGHTS, "completeness")
FEWEST_BEATS = 4
"""Fewer show no tempo."""
TOO_FEW = Notice("conducting_too_few_beats", "There were too few beats to judge.")


def assess_conducting(plan: ConductingPlan, gestures: Gestures) -> Assessment:
    taps_s = sorted({round(time_s, 3) for time_s in gestures.beats_s})
    count = len(plan.beats)
    alignment = align(plan, taps_s) if len(taps_s) > 1 else None
    if alignment is None or alignment.reached < min(FEWEST_BEATS, count):
        return Assessment(METHOD, VERSION, None, TOO_FEW, {}, (), 0, (), ())

    timing = Timing(plan, alignment)
    judged = {
        "preparation": timing.preparation(),
        "set_tempo": timing.set_tempo(),
        "steady_beat": timing.steady_beat(),
        "tempo_changes": timing.tempo_changes(),
        "fermatas": timing.fermatas(),
        "cues": judge_cues(plan, alignment, gestures.cues),
    }
    findings = {name: finding for name, finding in judged.items() if finding}
    quality = sum(WEIGHTS[name] * each.share for name, each in findings.items()) / sum(
        map(WEIGHTS.__getitem__, findings)
    )
    findings["completeness"] = _completeness(plan, alignment.reached)
    faults = sorted((one for finding in findings.values() for one in finding.faults), key=lambda one: -one.weight)
    curve = (
        BeatTempo(beat.bar, _per_minute(beat.pulse_s), _per_minute(beat.pulse_s * math.exp(stretch)), beat.held)
        if not math.isnan(stretch)
        else BeatTempo(beat.bar, _per_minute(beat.pulse_s), None, beat.held)
        for beat, stretch in zip(plan.beats, timing.stretches, strict=True)
    )
    return Assessment(
        METHOD,
        VERSION,
        score=round(100 * quality * findings["completeness"].share, 1),
        doubt=None,
        indicators={name: round(finding.share, 3) for name, finding in findings.items()},
        notes=(),
        extra_notes=0,
        practise_bars=tuple(dict.fromkeys(one.bar for one in faults))[:PRACTISE_BARS],
        remarks=_remarks(faults),
        tempo_curve=tuple(curve),
    )


def _per_minute(pulse_s: float) -> float:
    return round(60 / pulse_s, 1)


def _completeness(plan: ConductingPlan, reached: int) -> Finding:
    if reached >= len(plan.beats):
        return Finding(1)
    bar = plan.beats[reached].bar
    stopped = fault("conducting_stopped", f"You stopped in bar {bar}, before the end.", weight=1, bar=bar)
    return Finding(reached / len(plan.beats), [stopped])


def _remarks(worst_first: list[Fault]) -> tuple[Notice, ...]:
    """In the order of the music. Whatever was missed outright is named; of lesser faults, the worst of each kind."""
    seen = Counter[str]()
    named: list[Fault] = []
    for one in worst_first:
        if (one.weight == 1 or seen[one.notice.code] < MOST_REMARKS_OF_A_KIND) and one not in named:
            seen[one.notice.code] += 1
            named.append(one)
    return tuple(one.notice for one in sorted(named, key=lambda one: one.bar))
