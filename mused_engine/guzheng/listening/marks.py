"""From what was played to what a teacher says of it: verdicts, indicators, a score, bars to practise and remarks."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.assessing import worst_bars
from mused_engine.assessment import MOST_REMARKS_OF_A_KIND, TIMING_FAULT
from mused_engine.errors import Notice
from mused_engine.guzheng.indicators import CATALOGUE, INDICATORS
from mused_engine.guzheng.instrument import Place, Tuning
from mused_engine.guzheng.listening.attempt import RUN_MARKS, Attempt
from mused_engine.score.model import Mark
from mused_engine.score.passage import Passage

OPEN_CENTS = 70
"""An open string is the right one within this: the player has no say in its pitch."""
OUT_OF_TUNE_CENTS, FARTHEST_CENTS, ALIKE_CENTS, FEWEST_PLUCKS, ALWAYS = 25, 140, 20, 3, 0.75
"""A string is out of tune when nearly all its plucks are alike, and this far off but short of the next string."""
FEWEST_STRINGS = 3
"""With fewer, the instrument's own pitch cannot be told from a string's."""
UNPRESSED_CENTS = 35
LEAP_SEMITONES = 7
EVEN_SHARE, EVEN_S = 0.15, 0.035
"""Two gaps that are written alike may differ by this share, or by this long."""
SCORE_WEIGHTS = {"rhythm": 0.2, "evenness": 0.05, "fluency": 0.1, "cleanness": 0.1, "intonation": 0.05}
TECHNIQUE_WEIGHT = 0.15
"""The most that each fault takes from the share of right notes."""
TECHNIQUE_MARKS = {
    "slide_up": (Mark.SLIDE_UP,),
    "slide_down": (Mark.SLIDE_DOWN,),
    "slide_return": (Mark.SLIDE_RETURN,),
    "vibrato": (Mark.VIBRATO,),
    "tremolo": (Mark.TREMOLO, Mark.LUNZHI),
    "glissando": RUN_MARKS,
}


@dataclass(frozen=True, eq=False)
class Findings:
    """The arrays have a row for each of the passage's."""

    passage: Passage
    attempt: Attempt
    strings: Ints  # 0 for a pitch that the instrument lacks
    pressed_cents: Floats
    out_of_tune: dict[int, float]  # cents by string, against the rest of the instrument
    off_cents: Floats  # what is left when the string's tuning is allowed for
    correct: Bools
    on_time: Bools
    tolerance_cents: float

    @property
    def stops(self) -> Bools:
        return np.isin(self.attempt.chord_of, self.attempt.alignment.chords[self.attempt.timing.stops])


def findings_of(passage: Passage, attempt: Attempt, tuning: Tuning, tolerance_cents: float) -> Findings:
    places = np.array([tuning.find(pitch) or Place(0, 0) for pitch in passage.pitches.tolist()])
    strings, pressed_cents, cents = places[:, 0].astype(np.int64), 100.0 * places[:, 1], 100 * attempt.errors
    plucked = attempt.played & (pressed_cents == 0) & (strings > 0)
    near = plucked & (np.abs(cents) < OPEN_CENTS)
    own_cents = [np.median(cents[near & (strings == string)]) for string in np.unique(strings[near])]
    off_cents = cents - (np.median(own_cents) if len(own_cents) >= FEWEST_STRINGS else 0)
    out_of_tune = {}
    for string in np.unique(strings[plucked]).tolist():
        offs = off_cents[plucked & (strings == string)]
        usual = float(np.median(offs))
        alike = (np.abs(offs - usual) < ALIKE_CENTS).sum()
        if OUT_OF_TUNE_CENTS <= abs(usual) <= FARTHEST_CENTS and alike >= max(FEWEST_PLUCKS, ALWAYS * len(offs)):
            out_of_tune[string] = usual
            # A pressed note may be right by ear, or be pressed as far as usual on the mistuned string.
            allowed = (strings == string) & (np.abs(off_cents - usual) < np.abs(off_cents))
            off_cents[allowed] -= usual
    correct = np.abs(off_cents) <= np.where(pressed_cents > 0, tolerance_cents, max(OPEN_CENTS, tolerance_cents))
    on_time = (np.abs(attempt.late_s) <= attempt.timing.leeway_s) | (passage.durations_s == 0)
    return Findings(passage, attempt, strings, pressed_cents, out_of_tune, off_cents, correct, on_time, tolerance_cents)


def indicators_of(found: Findings) -> dict[str, float]:
    """`pitch` and `completeness` are shares of all the notes; the rest are of the stretch that was played."""
    passage, attempt, played = found.passage, found.attempt, found.attempt.played
    chords = attempt.alignment.chords
    reached = (attempt.chord_of >= chords[0]) & (attempt.chord_of <= chords[-1])
    pressed, right = found.pressed_cents > 0, found.correct & found.on_time
    was_pressed = pressed & (found.off_cents > UNPRESSED_CENTS - found.pressed_cents) & (found.off_cents < 100)
    before = _notes_before(passage)
    leaps = (before >= 0) & (np.abs(passage.pitches - passage.pitches[before]) >= LEAP_SEMITONES)
    trials = {
        "pitch": found.correct,
        "completeness": played,
        "leaps": found.correct[reached & leaps],
        "pressing": was_pressed[pressed & played],
        "intonation": np.abs(found.off_cents[was_pressed]) <= found.tolerance_cents / 2,
        "cleanness": np.arange(played.sum() + len(attempt.extras_s)) < played.sum(),
        "evenness": _even_gaps(found),
    }
    if len(chords) > 2:
        broke = found.stops | np.isin(attempt.chord_of, attempt.alignment.returns)
        trials["rhythm"] = found.on_time[played]
        trials["fluency"] = ~np.isin(np.unique(passage.bars[reached]), passage.bars[broke])
    for indicator in CATALOGUE:
        if indicator.group in ("stroke", "figure"):
            rows, whole = np.flatnonzero(reached), np.ones(reached.sum(), np.bool_)
            for mark in reversed(indicator.drill):
                kept = (rows >= 0) & passage.marked(mark)[rows]
                rows, whole = before[rows[kept]], whole[kept] & right[rows[kept]]
            trials[indicator.name] = whole
    for name, marks in TECHNIQUE_MARKS.items():
        rows = np.flatnonzero(reached & passage.marked(*marks))
        heard = {passage.ids[row] + str(attempt.chord_of[row]) for row in rows if name in attempt.techniques[row]}
        trials[name] = np.array([passage.ids[row] + str(attempt.chord_of[row]) in heard for row in rows])
    return {name: float(trials[name].mean()) for name in INDICATORS if len(trials.get(name, ()))}


def _notes_before(passage: Passage) -> Ints:
    """The row of the note before each in its own line, or -1."""
    before, last = np.full(len(passage), -1), dict[str, int]()
    for row, name in enumerate(passage.ids):
        line = name.rpartition(".")[0]
        other = last.get(line, -1)
        same_chord = other >= 0 and passage.ids[other] == name
        before[row], last[line] = before[other] if same_chord else other, row
    return before


def _even_gaps(found: Findings) -> Bools:
    """For each two gaps in a row that are written alike, whether they were played alike."""
    attempt = found.attempt
    rows = np.flatnonzero(attempt.played & (found.passage.durations_s > 0))
    rows = rows[np.unique(attempt.chord_of[rows], return_index=True)[1]]
    written_s, gaps_s = np.diff(found.passage.onsets_s[rows]), np.diff(attempt.heard_s[rows])
    gaps_s[found.stops[rows[1:]]] = np.nan
    alike = np.isclose(written_s[1:], written_s[:-1]) & ~np.isnan(np.diff(gaps_s))
    return np.asarray((np.abs(np.diff(gaps_s)) <= np.maximum(EVEN_SHARE * gaps_s[1:], EVEN_S))[alike])


def score_of(indicators: dict[str, float]) -> float:
    """From 0 to 100: the share of right notes, less a part for each other kind of fault."""
    lost = sum(weight * (1 - indicators.get(name, 1)) for name, weight in SCORE_WEIGHTS.items())
    if techniques := [indicators[name] for name in TECHNIQUE_MARKS if name in indicators]:
        lost += TECHNIQUE_WEIGHT * (1 - sum(techniques) / len(techniques))
    return round(100 * indicators["pitch"] * (1 - lost), 1)


def bars_to_practise(found: Findings) -> tuple[int, ...]:
    attempt, bars = found.attempt, found.passage.bars
    faults = ~found.correct + TIMING_FAULT * ~found.on_time + found.stops
    for name, marks in TECHNIQUE_MARKS.items():
        faults += TIMING_FAULT * (found.passage.marked(*marks) & [name not in heard for heard in attempt.techniques])
    first, last = np.flatnonzero(attempt.played)[[0, -1]]
    # Of the bars that were left out, only the one where the playing broke off needs work.
    faults[:first] *= bars[:first] == bars[first]
    faults[last + 1 :] *= bars[last + 1 :] == bars[last + 1 :][:1]
    return worst_bars(bars, faults)


def remarks_on(found: Findings) -> tuple[Notice, ...]:
    return (*_on_strings(found), *_on_course(found))


def _on_strings(found: Findings) -> list[Notice]:
    remarks = []
    for string, off in found.out_of_tune.items():
        cents = round(abs(off))
        if off < 0:
            message = f"String {string} is {cents} cents flat. Tune it; its notes were not marked down."
            remarks.append(Notice("guzheng_string_flat", message, {"string": string, "cents": cents}))
        else:
            message = f"String {string} is {cents} cents sharp. Tune it; its notes were not marked down."
            remarks.append(Notice("guzheng_string_sharp", message, {"string": string, "cents": cents}))
    unpressed = ~found.correct & (np.abs(found.off_cents + found.pressed_cents) < UNPRESSED_CENTS)
    for row in np.flatnonzero(unpressed)[:MOST_REMARKS_OF_A_KIND]:
        bar, string = int(found.passage.bars[row]), int(found.strings[row])
        message = f"In bar {bar}, string {string} was not pressed. Press first, then pluck."
        remarks.append(Notice("guzheng_not_pressed", message, {"bar": bar, "string": string}))
    return list({remark.message: remark for remark in remarks}.values())


def _on_course(found: Findings) -> list[Notice]:
    attempt, bars = found.attempt, found.passage.bars
    first, last = np.flatnonzero(attempt.played)[[0, -1]]
    remarks = []
    if (bar := int(bars[first])) != bars[0]:
        remarks.append(Notice("guzheng_began_late", f"The playing began at bar {bar}.", {"bar": bar}))
    stops = np.unique(bars[found.stops])[:MOST_REMARKS_OF_A_KIND].tolist()
    remarks += [Notice("guzheng_stopped", f"There was a stop at bar {bar}.", {"bar": bar}) for bar in stops]
    for bar in np.unique(bars[np.isin(attempt.chord_of, attempt.alignment.returns)])[:MOST_REMARKS_OF_A_KIND].tolist():
        message = f"The playing went back to bar {bar}. The later try counts."
        remarks.append(Notice("guzheng_went_back", message, {"bar": bar}))
    if (bars[last:] != (bar := int(bars[last]))).any():
        remarks.append(Notice("guzheng_unfinished", f"The playing ended early, in bar {bar}.", {"bar": bar}))
    return remarks
