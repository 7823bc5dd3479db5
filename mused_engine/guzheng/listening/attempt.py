"""What was played for each written note: its pluck, its pitch and what the hands did with it."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.guzheng.instrument import MAX_PRESS_SEMITONES
from mused_engine.guzheng.listening.align import Alignment, align
from mused_engine.guzheng.listening.claims import ECHO_S, OTHER, POSSIBLE, SAME_PITCH_SEMITONES, Claims
from mused_engine.guzheng.listening.contours import FRAME_S, Contour, Peaks, contour_of
from mused_engine.guzheng.listening.plucks import PITCHES, Plucks
from mused_engine.guzheng.listening.techniques import bends_in, runs_in, tremolo_strokes
from mused_engine.guzheng.listening.written import written_times
from mused_engine.score.model import Mark
from mused_engine.score.passage import Passage
from mused_engine.timing import Timing, timing_of

EXTRA_CHANCE, EXTRA_ATTACK = 0.9, 0.2
"""A ringing string that beats or is brushed can seem plucked again, but lacks this share of a note's usual attack."""
RELEASE_S = 0.2
"""A quick slide down lands within this long of its pluck, and the landing can sound like a pluck itself."""
SHORTEST_S, LONGEST_S = 0.16, 2.5
"""For how long a string's pitch is followed."""
START_FRAMES, STRAYED_SEMITONES = 8, 0.4
"""The track refines the pitch of the pluck, unless it has strayed from it."""
RUN_END_S = 0.25
RUN_MARKS = (Mark.GLISSANDO_UP, Mark.GLISSANDO_DOWN, Mark.HUAZHI)


@dataclass(frozen=True, eq=False)
class Attempt:
    """The arrays have a row for each of the passage's, with NaN for a note that was not played, or 0 in `late_s`."""

    heard_s: Floats
    ends_s: Floats
    late_s: Floats
    errors: Floats  # semitones above the written pitch
    techniques: list[set[str]]
    chord_of: Ints
    alignment: Alignment
    timing: Timing  # of the alignment's chords
    extras_s: Floats

    @property
    def played(self) -> Bools:
        return ~np.isnan(self.heard_s)


def attempt_at(passage: Passage, plucks: Plucks, peaks: Peaks) -> Attempt:
    chords_s, firsts, chord_of = np.unique(written_times(passage).round(4), return_index=True, return_inverse=True)
    openings = np.flatnonzero(np.diff(passage.bars[firsts], prepend=0))
    alignment = align(plucks, passage.pitches, chord_of, chords_s, openings)
    found_s, played_s = chords_s[alignment.chords], plucks.times_s[alignment.onsets]
    timing = timing_of(found_s, played_s, resumed=alignment.resumed)
    due_s = np.interp(chords_s, found_s, played_s, left=np.nan, right=np.nan)[chord_of]
    lengths_s = passage.durations_s * np.interp(chords_s, found_s, timing.stretch)[chord_of]
    # The last note rings on, and a lone one tells nothing of the tempo.
    lengths_s = np.maximum(lengths_s, LONGEST_S * (chord_of == alignment.chords[-1]))

    claims = Claims(passage, plucks, due_s, found=np.isin(chord_of, alignment.chords))
    claims.free[alignment.abandoned] = 0
    claims.settle()
    runs = runs_in(plucks)
    for run in runs:
        claims.owned[run[:, 0], run[:, 1]] = True

    heard_s, ends_s, errors = np.full((3, len(passage)), np.nan)
    techniques: list[set[str]] = [set() for _ in range(len(passage))]
    for row in sorted(claims.cells):
        contour, techniques[row] = _follow(claims, plucks, peaks, row, lengths_s[row])
        heard_s[row] = plucks.times_s[claims.cells[row][0]]
        ends_s[row] = heard_s[row] + max(len(contour.pitches) * FRAME_S, SHORTEST_S)
        errors[row] = _error(contour.pitches, plucks.pitches[claims.cells[row]], passage.pitches[row], techniques[row])
    errors[passage.marked(Mark.HARMONIC) & (np.abs(errors - 12) < 1)] -= 12
    # A low string shares its partials with a higher one, and seems to bend with it. The hand presses only one.
    by_pitch = np.lexsort((-passage.pitches, chord_of))
    for higher, lower in pairwise(by_pitch):
        if chord_of[higher] == chord_of[lower] and passage.pitches[higher] != passage.pitches[lower]:
            techniques[lower] -= techniques[higher] - {"tremolo"}
    for run in runs:
        claims.free[run[0, 0] : run[-1, 0] + 1] = 0
        for row in _rows_of_run(passage, plucks, run, heard_s, errors):
            techniques[row].add("glissando")
    spread_s = np.where(passage.marked(Mark.ARPEGGIO, Mark.SAOXIAN), 0, heard_s - due_s)
    late_s = np.nan_to_num(np.interp(chords_s, found_s, timing.late_s)[chord_of] + spread_s)
    return Attempt(
        heard_s, ends_s, late_s, errors, techniques, chord_of, alignment, timing, _extras_s(claims, plucks, played_s)
    )


def _error(contour: Floats, plucked: float, written: float, techniques: set[str]) -> float:
    """A note is judged where it begins, or where it lands if it slides down to its pitch."""
    opening = contour[:START_FRAMES][np.abs(contour[:START_FRAMES] - plucked) < STRAYED_SEMITONES]
    start = float(np.median(opening) if len(opening) else plucked) - written
    return min(start, float(np.percentile(contour, 10) - written), key=abs) if "slide_down" in techniques else start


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


def _follow(claims: Claims, plucks: Plucks, peaks: Peaks, row: int, length_s: float) -> tuple[Contour, set[str]]:
    """A note's pitch and techniques, until its string has another note. What they explain is no longer extra."""
    onset, column = claims.cells[row]
    times_s, above = plucks.times_s, PITCHES - PITCHES[column]
    end_s = times_s[onset] + max(length_s, SHORTEST_S)
    stop = int(np.searchsorted(times_s, end_s))
    if len(again := np.flatnonzero(claims.owned[onset + 1 : stop, np.abs(above) <= 1].any(axis=1))):
        stop = onset + 1 + int(again[0])
        end_s = times_s[stop]
    within_reach = np.abs(above) <= MAX_PRESS_SEMITONES

    def contour_from(first: int, pitch: float) -> Contour:
        # What seems a pluck near the note may be the note itself, sliding there.
        others = claims.owned[first:stop] & (above != 0) | (plucks.chances[first:stop] > OTHER) & ~within_reach
        later, columns = np.nonzero(others)
        rivals = np.column_stack([times_s[first + later], plucks.pitches[first + later, columns]])
        return contour_of(peaks, pitch, times_s[first], min(end_s, times_s[first] + LONGEST_S), rivals)

    contour = contour_from(onset, plucks.pitches[onset, column])
    first = int(np.searchsorted(times_s, times_s[onset] - RELEASE_S))
    pressed = plucks.chances[first:onset] * (~claims.owned[first:onset] & within_reach & (above > 1))
    if pressed.max(initial=0) > POSSIBLE:
        place, higher = divmod(int(pressed.argmax()), len(PITCHES))
        released = contour_from(first + place, plucks.pitches[first + place, higher])
        landed = abs(released.pitches[-1] - plucks.pitches[onset, column]) < SAME_PITCH_SEMITONES
        if landed and "slide_down" in bends_in(released):
            claims.give(row, first + place, higher)
            contour = released

    techniques = set(bends_in(contour))
    if techniques:
        claims.free[onset + 1 : stop, within_reach] = 0
    strokes = tremolo_strokes(plucks, onset, column, stop, swinging="vibrato" in techniques)
    if len(strokes):
        claims.free[onset : strokes[-1] + 1, np.isin(above, (-1, 0, 1, 12))] = 0
        techniques = techniques - {"vibrato"} | {"tremolo"}
    return contour, techniques


def _extras_s(claims: Claims, plucks: Plucks, played_s: Floats) -> Floats:
    """When the plucks that belong to no note came, from just before the first note to just after the last."""
    usual = np.median([plucks.attacks[onset : onset + 2].max() for onset, _ in claims.cells.values()] or [0])
    times_s = plucks.times_s[(claims.free.max(axis=1) > EXTRA_CHANCE) & (plucks.attacks > EXTRA_ATTACK * usual)]
    times_s = times_s[np.diff(times_s, prepend=-1) > ECHO_S]
    return np.asarray(times_s[(times_s > played_s[0] - 1) & (times_s < played_s[-1] + LONGEST_S)])
