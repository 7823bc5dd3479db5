"""Judges of a conductor's time. Each gives None if the passage, as far as it was conducted, does not call for it.

Errors of tempo are log ratios, so 0.1 is about ten per cent.
"""

import math
from itertools import pairwise

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from mused_engine.arrays import Floats
from mused_engine.singing.conducting.align import Alignment
from mused_engine.singing.conducting.findings import Fault, Finding, credit, fault
from mused_engine.singing.conducting.plan import ConductingPlan, TempoChange

NEARBY_BEATS = 4
"""A tempo is the median of this many beats, so that one slip does not set it."""
NAMED_BELOW = 0.8
"""With more credit than this, a fault is not worth a remark."""
PREPARATION = {"fine": 0.12, "hopeless": 0.45}
IN_DOUBT = 0.5
"""With no fermata to go by, a take without its preparatory beat is the same taps as one without its cut-off."""
SET_TEMPO = {"fine": 0.08, "hopeless": 0.4}
EVENNESS = {"fine": 0.05, "hopeless": 0.2}
"""For one beat against its neighbours. People tap to within about 4%, and a touch screen adds a little."""
DRIFT = {"fine": 0.03, "hopeless": 0.15}
DRIFT_BEATS = 8
"""In a shorter stretch a drift cannot be told from unevenness."""
CHANGE = {"fine": 0.35, "hopeless": 0.9}
"""As a share of the written change."""
HOLD_BEATS = (0.15, 0.6)
"""How much longer than written a fermata must be to get any credit, and to get all of it."""
LONGEST_HOLD_S = 10
"""The page's choir runs out of breath here too."""
OUTLYING = 0.2
PAUSE = 0.5
SLIP_BEATS = 2
"""A beat that is left out or added costs as much as this many wild ones."""


class Timing:
    def __init__(self, plan: ConductingPlan, alignment: Alignment) -> None:
        self._plan, self._alignment = plan, alignment
        self._bars = [beat.bar for beat in plan.beats]
        self._written_s = np.array([beat.length_s for beat in plan.beats])
        self._pulses = np.log([beat.pulse_s for beat in plan.beats])
        self._held = np.array([beat.held for beat in plan.beats])
        self._gradual = np.array([beat.gradual for beat in plan.beats])
        self._edges = [0, *(change.beat for change in plan.changes), len(plan.beats)]
        self.stretches: Floats = np.log(np.diff(alignment.times_s) / self._written_s)
        """How much longer than written each beat was. NaN under a fermata, and where either end is missing."""
        self.stretches[self._held] = np.nan

    def _known(self, start: int, stop: int) -> list[int]:
        return [start + int(index) for index in np.flatnonzero(~np.isnan(self.stretches[start:stop]))]

    def _pace(self, beats: list[int]) -> float:
        return float(np.median(self.stretches[beats])) if beats else 0.0

    def preparation(self) -> Finding:
        prepared_s, first_s, bar = self._alignment.prepared_s, self._alignment.times_s[0], self._bars[0]
        if prepared_s is None or np.isnan(first_s):
            message = f"Bar {bar}: give one beat before the first, so that the choir can breathe."
            return Finding(0, [fault("conducting_unprepared", message, weight=1, bar=bar)])
        pace = self._pace(self._known(0, self._edges[1])[:NEARBY_BEATS])
        error = math.log(first_s - prepared_s) - self._pulses[0] - pace
        share = credit(abs(error), **PREPARATION)
        if self._alignment.reached == len(self._bars) and not self._held.any():
            message = f"Bar {bar}: the take was one beat short. Give a preparatory beat, and a cut-off after the last."
            return Finding(IN_DOUBT * share, [fault("conducting_beat_short", message, weight=1, bar=bar)])
        if share >= NAMED_BELOW:
            return Finding(share)
        if error > 0:
            message = f"Bar {bar}: the preparatory beat was slower than the tempo that followed."
            return Finding(share, [fault("conducting_preparation_slow", message, weight=1 - share, bar=bar)])
        message = f"Bar {bar}: the preparatory beat was quicker than the tempo that followed."
        return Finding(share, [fault("conducting_preparation_quick", message, weight=1 - share, bar=bar)])

    def set_tempo(self) -> Finding | None:
        """At the opening. What happens later is a matter of steadiness and of changes."""
        if not (opening := self._known(0, self._edges[1])[: 2 * NEARBY_BEATS]):
            return None
        pace, bar = self._pace(opening), self._bars[0]
        share = credit(abs(pace), **SET_TEMPO)
        wanted, given = (round(60 / math.exp(self._pulses[opening[0]] + stretch)) for stretch in (0, pace))
        message = f"Bar {bar}: you began at {given} beats a minute, and {wanted} was set."
        off = fault("conducting_tempo_off", message, weight=1 - share, bar=bar, given=given, wanted=wanted)
        return Finding(share, [off] if share < NAMED_BELOW else [])

    def steady_beat(self) -> Finding | None:
        """Each stretch between marked changes is held to its own tempo."""
        credits, faults = [], self._slips()
        slips = len(faults)
        for start, stop in pairwise(self._edges):
            if beats := [beat for beat in self._known(start, stop) if not self._gradual[beat]]:
                (even, uneven), drift = self._evenness(beats), self._drift(beats)
                credits += [share * drift.share for share in even]
                faults += uneven + drift.faults
        return Finding(sum(credits) / (len(credits) + SLIP_BEATS * slips), faults) if credits else None

    def _slips(self) -> list[Fault]:
        alignment, last = self._alignment, len(self._bars) - 1
        faults = []
        for beat in np.flatnonzero(np.isnan(alignment.times_s[: alignment.reached])):
            if beat and not (self._held[beat] and self._held[beat - 1]):
                message = f"Bar {self._bars[beat]}: a beat was left out."
                faults.append(fault("conducting_beat_left_out", message, weight=0.4, bar=self._bars[beat]))
        for place in alignment.place_of(alignment.added_s):
            bar = self._bars[min(max(int(place), 0), last)]
            faults.append(fault("conducting_beat_added", f"Bar {bar}: there was a beat too many.", weight=0.3, bar=bar))
        return faults

    def _evenness(self, beats: list[int]) -> tuple[list[float], list[Fault]]:
        shares, faults = [], []
        by_bar: dict[int, list[float]] = {}
        for place, beat in enumerate(beats):
            around = beats[max(place - NEARBY_BEATS, 0) : place + NEARBY_BEATS + 1]
            error, bar = self.stretches[beat] - self._pace(around), self._bars[beat]
            shares.append(credit(abs(error), **EVENNESS))
            if error > PAUSE:
                message = f"Bar {bar}: the beat stopped, and no fermata is written."
                faults.append(fault("conducting_paused", message, weight=0.5, bar=bar))
            else:
                by_bar.setdefault(bar, []).append(shares[-1])
        for bar, own in by_bar.items():
            if len(own) > 1 and (lost := 1 - sum(own) / len(own)) >= 0.5:
                faults.append(
                    fault("conducting_uneven", f"Bar {bar}: the beats were uneven.", weight=lost / 2, bar=bar)
                )
        return shares, faults

    def _drift(self, beats: list[int]) -> Finding:
        """The opening of a stretch against whichever later part of it is furthest away."""
        if len(beats) < DRIFT_BEATS:
            return Finding(1)
        size = max(NEARBY_BEATS, len(beats) // 4)
        windows = sliding_window_view(self.stretches[beats], size)
        middles = np.quantile(windows, 0.5, axis=1, keepdims=True, method="lower")
        # In a mean, a late tap's long beat cancels the short one after it. A pause or a slip is left out.
        paces = np.log(np.mean(np.exp(windows), axis=1, where=abs(windows - middles) < OUTLYING))
        start = size + int(np.abs(paces[size:] - paces[0]).argmax())
        error = float(paces[start] - paces[0])
        share = credit(abs(error), **DRIFT)
        if share >= NAMED_BELOW:
            return Finding(share)
        bar, percent = self._bars[beats[start + size // 2]], round(100 * abs(math.exp(-error) - 1))
        if error < 0:
            message = f"You rushed: by bar {bar} the beat was {percent}% faster."
            return Finding(share, [fault("conducting_rushed", message, weight=1 - share, bar=bar, percent=percent)])
        message = f"You dragged: by bar {bar} the beat was {percent}% slower."
        return Finding(share, [fault("conducting_dragged", message, weight=1 - share, bar=bar, percent=percent)])

    def tempo_changes(self) -> Finding | None:
        edges = self._edges
        return _together([self._change(each, edges[n], edges[n + 2]) for n, each in enumerate(self._plan.changes)])

    def _change(self, change: TempoChange, since: int, until: int) -> Finding | None:
        before, after = self._known(since, change.beat)[-NEARBY_BEATS:], self._known(change.beat, until)
        if change.gradual:
            after = [beat for beat in after if self._gradual[beat]]
            after = after[len(after) // 2 :]
        after = after[:NEARBY_BEATS]
        if not before or not after:
            return None
        wanted = float(np.median(self._pulses[after]) - np.median(self._pulses[before]))
        if not wanted:
            return None
        shown = float(
            np.median((self._pulses + self.stretches)[after]) - np.median((self._pulses + self.stretches)[before])
        )
        shortfall, bar = 1 - shown / wanted, self._bars[change.beat]
        # The score does not say how far a gradual change goes, nor therefore how far back it is to the tempo.
        loose = change.gradual or self._gradual[before[-1]]
        share = credit(shortfall if loose else max(shortfall, -shortfall / 2), **CHANGE)
        if share >= NAMED_BELOW:
            return Finding(share)
        if shortfall < 0:
            message = f"Bar {bar}: the change of tempo was much greater than written."
            return Finding(share, [fault("conducting_change_overdone", message, weight=1 - share, bar=bar)])
        if change.slower:
            message = f"Bar {bar}: the music slows down here, and your beat did not slow enough."
            return Finding(share, [fault("conducting_not_slower", message, weight=1 - share, bar=bar)])
        message = f"Bar {bar}: the music speeds up here, and your beat did not quicken enough."
        return Finding(share, [fault("conducting_not_faster", message, weight=1 - share, bar=bar)])

    def fermatas(self) -> Finding | None:
        return _together([self._fermata(beats) for beats in self._plan.fermatas()])

    def _fermata(self, beats: range) -> Finding | None:
        """From the last beat given at or before its start to the first given after it."""
        times_s, bar = self._alignment.times_s, self._bars[beats.start]
        given = np.flatnonzero(~np.isnan(times_s))
        earlier, later = given[given <= beats.start], given[given >= beats.stop]
        if not len(earlier) or given[-1] < beats.start:
            return None
        unreleased = fault(
            "conducting_fermata_unreleased", f"Bar {bar}: the fermata was not released in time.", weight=0.5, bar=bar
        )
        if not len(later):
            return Finding(0.5, [unreleased])
        start, stop = earlier[-1], later[0]
        near = self._known(0, beats.start)[-NEARBY_BEATS:]
        pulse_s = math.exp(self._pulses[beats.start] + self._pace(near))
        added_s = times_s[stop] - times_s[start] - self._written_s[start:stop].sum() * math.exp(self._pace(near))
        if added_s > LONGEST_HOLD_S:
            return Finding(0.5, [unreleased])
        share = float(np.interp(added_s / pulse_s, HOLD_BEATS, (0, 1)))
        message = f"Bar {bar}: the fermata was not held."
        missed = fault("conducting_fermata_missed", message, weight=1 - share, bar=bar)
        return Finding(share, [missed] if share < NAMED_BELOW else [])


def _together(findings: list[Finding | None]) -> Finding | None:
    if not (judged := [finding for finding in findings if finding]):
        return None
    return Finding(sum(each.share for each in judged) / len(judged), [one for each in judged for one in each.faults])
