"""Sharing a part's notes between two hands, and a staff's notes among lines of chords."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from math import inf

from mused_engine.errors import InputError
from mused_engine.score.quantise.timed import TimedNote

MAX_DOUBLINGS = 16
"""How often a staff may strike one pitch at one moment. Each copy needs a line of its own."""

_REACH = 14
"""The semitones that a hand can span."""
_TWO_HANDS_SHARE = 0.1
"""A part needs two hands when this share of its notes sound against a note out of reach."""
_HOME_PITCHES = (50.0, 69.0)  # of the left hand and the right
_HAND_DRIFT = 0.25
"""How far a hand's position moves towards each chord that it plays."""
_STRETCH_COST = 4.0


@dataclass
class Chord:
    onset: int
    end: int
    notes: list[TimedNote]  # from low to high


def hands(notes: Sequence[TimedNote]) -> list[list[TimedNote]]:
    """The right hand's notes and the left's, or all of them together if one hand can play them."""
    if not _needs_two_hands(notes):
        return [list(notes)]
    left: list[TimedNote] = []
    right: list[TimedNote] = []
    positions = list(_HOME_PITCHES)
    for _, group in groupby(notes, lambda note: note.onset):
        chord = list(group)
        cut = _cut([note.pitch for note in chord], positions)
        for side, (hand, taken) in enumerate(((left, chord[:cut]), (right, chord[cut:]))):
            hand += taken
            if taken:
                # Drawn towards home as well, or one hand would follow a long run and never give it up.
                target = (taken[0].pitch + taken[-1].pitch + _HOME_PITCHES[side]) / 3
                positions[side] += _HAND_DRIFT * (target - positions[side])
    return [hand for hand in (right, left) if hand]


def _needs_two_hands(notes: Sequence[TimedNote]) -> bool:
    ends: dict[float, int] = {}
    stretched = 0
    for note in notes:
        ends = {pitch: end for pitch, end in ends.items() if end > note.onset} | {note.pitch: note.end}
        stretched += max(ends) - min(ends) > _REACH
    return stretched >= _TWO_HANDS_SHARE * len(notes)


def _cut(pitches: list[float], positions: list[float]) -> int:
    """How many of a chord's pitches, from the bottom, the left hand takes."""
    left, right = positions
    best, least, travel = 0, inf, 0.0
    for cut in range(len(pitches) + 1):
        spans = (pitches[cut - 1] - pitches[0] if cut else 0, pitches[-1] - pitches[cut] if cut < len(pitches) else 0)
        if cut:
            travel += abs(pitches[cut - 1] - left) - abs(pitches[cut - 1] - right)
        cost = travel + _STRETCH_COST * sum(max(span - _REACH, 0) for span in spans)
        if cost < least:
            best, least = cut, cost
    return best


def lines(notes: Sequence[TimedNote], most: int) -> list[list[Chord]]:
    """Lines of chords that never overlap. Past `most` lines, notes are shortened or share a chord; none is lost."""
    result: list[list[Chord]] = []
    for onset, group in groupby(notes, lambda note: note.onset):
        for chord in _chords(list(group), most):
            line = next((line for line in result if line[-1].end <= onset), None)
            if line is None and len(result) >= most:
                line = min((line for line in result if line[-1].onset < onset), key=lambda x: x[-1].end, default=None)
            if line is None:
                result.append([chord])
            else:
                line[-1].end = min(line[-1].end, onset)
                line.append(chord)
    return result


def _chords(notes: list[TimedNote], most: int) -> list[Chord]:
    """Notes that start together, grouped by their ends, from the top. A doubled pitch always gets another chord."""
    chords: list[Chord] = []
    for note in reversed(notes):
        open_to_it = [chord for chord in chords if chord.notes[0].pitch != note.pitch]
        chord = min(open_to_it, key=lambda chord: abs(chord.end - note.end), default=None)
        if chord is None or (chord.end != note.end and len(chords) < most):
            chords.append(Chord(note.onset, note.end, [note]))
        else:
            chord.notes.insert(0, note)
        if len(chords) > MAX_DOUBLINGS:
            message = f"One note is struck more than {MAX_DOUBLINGS} times at once."
            raise InputError("notes_too_dense", message, limit=MAX_DOUBLINGS)
    return chords
