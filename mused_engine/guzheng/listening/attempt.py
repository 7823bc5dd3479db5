"""What was played for each written note: its pluck, its pitch and what the hands did with it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mused_engine.guzheng.instrument import MAX_PRESS_SEMITONES
from mused_engine.guzheng.listening.align import Alignment, align
from mused_engine.guzheng.listening.contours import FRAME_S, Contour, Peaks, contour_of
from mused_engine.guzheng.listening.plucks import PITCHES, Plucks
from mused_engine.guzheng.listening.spectra import Ints
from mused_engine.guzheng.listening.techniques import bends_in, runs_in, tremolo_strokes
from mused_engine.guzheng.listening.written import written_times
from mused_engine.score.model import Mark
from mused_engine.score.passage import Passage
from mused_engine.score.top_line import Floats
from mused_engine.singing.timing import Timing, timing_of

SURE, POSSIBLE, OTHER, EXTRA = 0.35, 0.02, 0.4, 0.9
"""Chances. A written pitch is believed when sure, and when merely possible if no other pluck stands in for it."""
SAME_PITCH_SEMITONES = 0.7
TOGETHER_S, ROLLED_S, ECHO_S = 0.13, 0.45, 0.08
"""How far a note may be from its chord, plain or rolled; and how soon the same pitch again is the same pluck."""
SHORTEST_S, LONGEST_S = 0.16, 2.5
"""For how long a string's pitch is followed."""
START_FRAMES = 8
RUN_END_S = 0.25
RUN_MARKS = (Mark.GLISSANDO_UP, Mark.GLISSANDO_DOWN, Mark.HUAZHI)


@dataclass(frozen=True, eq=False)
class Attempt:
    """The arrays have a row for each of the passage's, with NaN for a note that was not played."""

    heard_s: Floats
    ends_s: Floats
    errors: Floats  # semitones above the written pitch
    techniques: list[set[str]]
    chord_of: Ints
    alignment: Alignment
    timing: Timing  # of the alignment's chords
    extras_s: Floats

    @property
    def played(self) -> NDArray[np.bool_]:
        return ~np.isnan(self.heard_s)


def attempt_at(passage: Passage, plucks: Plucks, peaks: Peaks) -> Attempt:
    chords_s, firsts, chord_of = np.unique(written_times(passage).round(4), return_index=True, return_inverse=True)
    openings = np.flatnonzero(np.diff(passage.bars[firsts], prepend=0))
    alignment = align(plucks, passage.pitches, chord_of, chords_s, openings)
    found_s, heard_s = chords_s[alignment.chords], plucks.times_s[alignment.onsets]
    timing = timing_of(found_s, heard_s, resumed=alignment.resumed)
    due_s = np.interp(chords_s, found_s, heard_s, left=np.nan, right=np.nan)[chord_of]
    lengths_s = passage.durations_s * np.interp(chords_s, found_s, timing.stretch)[chord_of]
    # The last note rings on, and a lone one tells nothing of the tempo.
    lengths_s[chord_of == alignment.chords[-1]] = np.maximum(lengths_s[chord_of == alignment.chords[-1]], LONGEST_S)

    claims = _Claims(passage, plucks, due_s)
    claims.free[alignment.abandoned] = 0
    claims.take_written(SURE)
    runs = runs_in(plucks)
    claims.take_others(np.isin(chord_of, alignment.chords))
    claims.take_written(POSSIBLE)

    heard_s, ends_s, errors = np.full((3, len(passage)), np.nan)
    techniques: list[set[str]] = [set() for _ in range(len(passage))]
    harmonics = passage.marked(Mark.HARMONIC)
    for row, (onset, _) in claims.cells.items():
        heard_s[row] = plucks.times_s[onset]
        contour, strokes = claims.follow(peaks, row, lengths_s[row])
        techniques[row].update(["tremolo"] if strokes else [], bends_in(contour))
        ends_s[row] = heard_s[row] + max(len(contour.pitches) * FRAME_S, SHORTEST_S)
        errors[row] = _error(contour.pitches - passage.pitches[row], techniques[row])
    errors[harmonics & (np.abs(errors - 12) < 1)] -= 12
    # A low string shares its partials with a higher one, and seems to bend with it. The hand presses only one.
    by_pitch = np.lexsort((-passage.pitches, chord_of))
    for higher, lower in pairwise(by_pitch):
        if chord_of[higher] == chord_of[lower] and passage.pitches[higher] != passage.pitches[lower]:
            techniques[lower] -= techniques[higher] - {"tremolo"}
    for run in runs:
        claims.free[run[0, 0] : run[-1, 0] + 1] = 0
        for row in _rows_of_run(passage, plucks, run, heard_s, errors):
            techniques[row].add("glissando")
    return Attempt(heard_s, ends_s, errors, techniques, chord_of, alignment, timing, claims.extras_s())


def _error(offsets: Floats, techniques: set[str]) -> float:
    """A note is judged where it begins, or where it lands if it slides there."""
    start = float(np.median(offsets[:START_FRAMES]))
    if techniques & {"slide_down", "slide_up"}:
        landed = np.percentile(offsets, 10) if "slide_down" in techniques else offsets[-1]
        return min(start, float(landed), key=abs) if "slide_down" in techniques else float(offsets[0])
    return float(offsets[0]) if "slide_return" in techniques else start


def _rows_of_run(passage: Passage, plucks: Plucks, run: Ints, heard_s: Floats, errors: Floats) -> list[int]:
    """The note that is marked with it, or the notes that spell it out, or else the note into which it leads."""
    start_s, end_s = plucks.times_s[run[[0, -1], 0]]
    near = np.flatnonzero((heard_s > start_s - RUN_END_S) & (heard_s < end_s + RUN_END_S)).tolist()
    if marked := [row for row in near if passage.marks and set(passage.marks[row]) & set(RUN_MARKS)]:
        return marked
    cells = {(plucks.times_s[onset], PITCHES[column]) for onset, column in run}
    spelt = [row for row in near if (heard_s[row], round(passage.pitches[row] + errors[row])) in cells]
    if len(spelt) > len(run) / 2:
        return spelt
    last = PITCHES[run[-1, 1]]
    return sorted(near, key=lambda row: abs(heard_s[row] - end_s) / RUN_END_S + abs(passage.pitches[row] - last) / 12)[
        :1
    ]


class _Claims:
    """Gives each pluck to one written note at most."""

    def __init__(self, passage: Passage, plucks: Plucks, due_s: Floats) -> None:
        self.pitches, self.plucks, self.due_s = passage.pitches, plucks, due_s
        self.free = plucks.chances.copy()
        self.owned = np.zeros(self.free.shape, np.bool_)
        self.cells: dict[int, tuple[int, int]] = {}
        reach_s = np.where(passage.marked(Mark.ARPEGGIO, Mark.SAOXIAN), ROLLED_S, TOGETHER_S)
        self.firsts, self.stops = np.searchsorted(plucks.times_s, [due_s - reach_s, due_s + reach_s])

    def _waiting(self) -> list[int]:
        return [row for row in np.flatnonzero(self.stops > self.firsts).tolist() if row not in self.cells]

    def _nearness(self, row: int) -> Floats:
        gaps_s = self.plucks.times_s[self.firsts[row] : self.stops[row], None] - self.due_s[row]
        return np.asarray(1 / (1 + np.abs(gaps_s) / TOGETHER_S))

    def _take(self, row: int, merits: Floats) -> None:
        onset, column = divmod(int(merits.argmax()), len(PITCHES))
        onset += self.firsts[row]
        self.cells[row], self.owned[onset, column] = (onset, column), True
        first, stop = np.searchsorted(self.plucks.times_s, self.plucks.times_s[onset] + np.array([-ECHO_S, ECHO_S]))
        self.free[first:stop, max(column - 1, 0) : column + 2] = 0

    def take_written(self, least: float) -> None:
        unisons: dict[tuple[float, float], int] = {}
        for row in self._waiting():
            span = slice(self.firsts[row], self.stops[row])
            chances = self.free[span] * (np.abs(self.plucks.pitches[span] - self.pitches[row]) < SAME_PITCH_SEMITONES)
            twin = unisons.setdefault((self.due_s[row], self.pitches[row]), row)
            if twin in self.cells:
                self.cells[row] = self.cells[twin]
            elif chances.max() >= least:
                self._take(row, chances * self._nearness(row))

    def take_others(self, found: NDArray[np.bool_]) -> None:
        """A note that was not heard takes the unclaimed pluck most like it: a near string, or its own octave."""
        offers = []
        for row in self._waiting():
            span = slice(self.firsts[row], self.stops[row])
            distances = np.abs(PITCHES - self.pitches[row])
            own = self.free[span][:, distances < SAME_PITCH_SEMITONES].max(initial=0)
            likeness = 1 / (1 + np.where(distances == 12, 4, distances) / 4)
            stands_in = (self.free[span] > max(OTHER, 2 * own)) & ((likeness >= 0.4) | (own < POSSIBLE) & found[row])
            merits = stands_in * likeness * self._nearness(row)
            offers.append((-(merits * self.free[span]).max(), row, merits))
        for _, row, merits in sorted(offers, key=lambda offer: offer[:2]):
            if (left := merits * self.free[self.firsts[row] : self.stops[row]]).any():
                self._take(row, left)

    def follow(self, peaks: Peaks, row: int, length_s: float) -> tuple[Contour, bool]:
        """A note's pitch until its string has another note, and whether it is a tremolo, whose strokes it claims."""
        onset, column = self.cells[row]
        times_s = self.plucks.times_s
        stop = int(np.searchsorted(times_s, times_s[onset] + max(length_s, SHORTEST_S)))
        again = np.flatnonzero(self.owned[onset + 1 : stop, max(column - 1, 0) : column + 2].any(axis=1))
        if len(again):
            stop = onset + 1 + again[0]
            length_s = times_s[stop] - times_s[onset]
        strokes = tremolo_strokes(self.plucks, onset, column, stop)
        if len(strokes):
            self.free[onset : strokes[-1] + 1, np.isin(PITCHES - PITCHES[column], (-1, 0, 1, 12))] = 0
        length_s = min(max(length_s, SHORTEST_S), LONGEST_S)
        # What seems a pluck just above the note may be the note itself, sliding there.
        above = PITCHES - PITCHES[column]
        within_reach = np.abs(above) <= MAX_PRESS_SEMITONES
        span = slice(onset, stop)
        later, columns = np.nonzero(
            (self.owned[span] & (above != 0)) | (self.plucks.chances[span] > OTHER) & ~within_reach
        )
        rivals = np.column_stack([times_s[onset + later], self.plucks.pitches[onset + later, columns]])
        contour = contour_of(
            peaks, self.plucks.pitches[onset, column], times_s[onset], times_s[onset] + length_s, rivals
        )
        if np.ptp(contour.pitches) > SAME_PITCH_SEMITONES:
            self.free[onset + 1 : stop, within_reach] = 0
        return contour, bool(len(strokes))

    def extras_s(self) -> Floats:
        """When plucks that belong to no note came, from the first note to the last."""
        times_s = self.plucks.times_s[self.free.max(axis=1) > EXTRA]
        times_s = times_s[np.diff(times_s, prepend=-1) > ECHO_S]
        return times_s[(times_s > np.nanmin(self.due_s) - 1) & (times_s < np.nanmax(self.due_s) + LONGEST_S)]
