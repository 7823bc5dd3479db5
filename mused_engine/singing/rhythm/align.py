"""Which stroke was meant for which note. A beam of guesses follows the take, each with its own tempo and phase."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mused_engine.arrays import Bools, Floats, Ints

# Rewards and costs are roughly logarithms of odds.
MATCH = 6.0
EXTRA, STRAY = 1.5, 0.5
"""For a stroke with no note: among the others, and before or after them all."""
RESUMING = 8.0
"""For taking up the beat afresh, as after a stop. It is dearer than a missed note, so one never shifts the rest."""
OTHER_TEMPO = 4.0
"""Times the squared logarithm of the stretch."""
OTHER_START, START_SPREAD_S = 3.0, 0.15

STROKE_S = 0.03
"""How far an ordinary stroke lies from the performer's own beat."""
PHASE_WANDER_S, TEMPO_WANDER = 0.015, 0.015
"""In a second."""
STRETCHES = np.geomspace(0.4, 2.5, 21)
STRETCH_STEP = float(np.log(STRETCHES[1] / STRETCHES[0]))
OPENING_NOTES, OPENING_STROKES = 6, 40
"""The first match is among these."""
BEAM, BEAM_DEPTH = 800, 8 * MATCH

_GUESS = np.dtype(
    [(name, float) for name in ("reward", "time_s", "stretch", "time_var", "covar", "stretch_var")]
    + [("stroke", np.int32), ("parent", np.int32), ("matched", bool), ("resumed", bool)]
)
Guesses = NDArray[np.void]


@dataclass(frozen=True, eq=False)
class Alignment:
    """A row for each note that was heard, in order."""

    notes: Ints
    strokes: Ints
    resumed: Bools  # It does not follow on from the one before. The first never does.


def align(written_s: Floats, heard_s: Floats, *, start_s: float | None = None) -> Alignment:
    """Both are in order, and neither is empty. `start_s` is where a count-in put the written time 0."""
    guesses: Guesses = np.empty(0, _GUESS)
    trail = []
    for note, gap_s in enumerate(np.diff(written_s, prepend=written_s[0])):
        _advance(guesses, gap_s)
        following = np.maximum(np.searchsorted(heard_s, guesses["time_s"]), guesses["stroke"] + 2)
        options = [guesses, _matching(guesses, heard_s, following - 1), _matching(guesses, heard_s, following)]
        options.append(_resuming(guesses, heard_s))
        if note < OPENING_NOTES:
            options.append(_opening(heard_s, None if start_s is None else start_s + written_s[note]))
        guesses = _best(np.concatenate(options, dtype=_GUESS))
        trail.append([guesses[name].copy() for name in ("stroke", "parent", "matched", "resumed")])

    place = int(np.argmax(guesses["reward"] + STRAY * guesses["stroke"]))
    rows = []
    for note in reversed(range(len(trail))):
        stroke, place, matched, resumed = (column[place] for column in trail[note])
        if matched:
            rows.append((note, stroke, resumed))
        if place < 0:
            break
    notes, strokes, afresh = np.array(rows[::-1], np.int64).T
    return Alignment(notes, strokes, afresh.astype(bool))


def _opening(heard_s: Floats, expected_s: float | None) -> Guesses:
    count = min(len(heard_s), OPENING_STROKES)
    strokes, stretch = np.arange(count).repeat(len(STRETCHES)), np.tile(STRETCHES, count)
    new = np.zeros(len(strokes), _GUESS)
    new["reward"] = MATCH - STRAY * strokes - OTHER_TEMPO * np.log(stretch) ** 2
    if expected_s is not None:
        new["reward"] -= np.minimum(((heard_s[strokes] - expected_s) / START_SPREAD_S) ** 2, OTHER_START)
    new["time_s"], new["time_var"] = heard_s[strokes], STROKE_S**2
    new["stretch"], new["stretch_var"] = stretch, (stretch * STRETCH_STEP / 2) ** 2
    new["stroke"], new["parent"], new["matched"], new["resumed"] = strokes, -1, True, True
    return new


def _advance(guesses: Guesses, gap_s: float) -> None:
    """A Kalman filter's prediction, which leaves each guess as it would be if the next note were missed."""
    guesses["time_s"] += guesses["stretch"] * gap_s
    guesses["time_var"] += gap_s * (2 * guesses["covar"] + gap_s * guesses["stretch_var"] + PHASE_WANDER_S**2)
    guesses["covar"] += gap_s * guesses["stretch_var"]
    guesses["stretch_var"] += gap_s * (TEMPO_WANDER * guesses["stretch"]) ** 2
    guesses["parent"], guesses["matched"], guesses["resumed"] = np.arange(len(guesses)), False, False


def _matching(guesses: Guesses, heard_s: Floats, strokes: Ints) -> Guesses:
    """The error has Student's heavy tails, so one misplaced stroke is still matched, and hardly moves the beat."""
    new, strokes = guesses[strokes < len(heard_s)], strokes[strokes < len(heard_s)]
    error_s, spread = heard_s[strokes] - new["time_s"], new["time_var"] + STROKE_S**2
    surprise = 1 + error_s**2 / spread / 3
    new["reward"] += MATCH - 2 * np.log(surprise) - np.log(spread / STROKE_S**2) / 2
    new["reward"] -= EXTRA * (strokes - new["stroke"] - 1)
    trusted = new["time_var"] + STROKE_S**2 * surprise**1.5
    time_gain, stretch_gain = new["time_var"] / trusted, new["covar"] / trusted
    new["time_s"] += time_gain * error_s
    new["stretch"] = np.clip(new["stretch"] + stretch_gain * error_s, STRETCHES[0] / 2, STRETCHES[-1] * 2)
    new["stretch_var"] -= stretch_gain * new["covar"]
    new["time_var"] *= 1 - time_gain
    new["covar"] *= 1 - time_gain
    new["stroke"], new["matched"] = strokes, True
    return new


def _resuming(guesses: Guesses, heard_s: Floats) -> Guesses:
    new: Guesses = guesses[guesses["stroke"] + 1 < len(heard_s)]
    new["stroke"] += 1
    new["reward"] += MATCH - RESUMING
    new["time_s"], new["time_var"], new["covar"] = heard_s[new["stroke"]], STROKE_S**2, 0
    new["matched"] = new["resumed"] = True
    return new


def _best(guesses: Guesses) -> Guesses:
    """Of those that have reached the same stroke at about the same tempo, only the best can win."""
    order = np.argsort(-guesses["reward"], kind="stable")
    order = order[guesses["reward"][order] > guesses["reward"][order[0]] - BEAM_DEPTH]
    tempo = np.round(np.log(guesses["stretch"][order]) / STRETCH_STEP).astype(np.int64)
    states = (guesses["stroke"][order] * 100 + tempo) * 2 + guesses["matched"][order]
    return np.asarray(guesses[order[np.sort(np.unique(states, return_index=True)[1])[:BEAM]]])
