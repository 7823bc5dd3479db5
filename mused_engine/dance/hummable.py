"""A track's melody as someone would hum it. Search matches note for note, so a scoop must not count as one."""

from collections.abc import Sequence
from statistics import median

from mused_engine.notes import MelodyNote

JOINED_S = 0.03
ORNAMENT_S, ORNAMENT_SHARE = 0.13, 0.6
"""A note is an ornament if it is shorter than this, and than this share of a note that it joins."""
WAVER_SEMITONES = (0.25, 0.85)
"""Joined notes this far apart are one that wavers. Any nearer, they were parted by a fresh attack."""
NEIGHBOURS, STRAY_SEMITONES = 5, 10
"""A note this far from those on each side is the accompaniment, heard through a rest."""


def hummable(melody: Sequence[MelodyNote]) -> list[MelodyNote]:
    notes: list[MelodyNote] = []
    for at, note in enumerate(melody):
        around = melody[max(at - NEIGHBOURS, 0) : at + NEIGHBOURS + 1]
        if abs(note.pitch - median(each.pitch for each in around)) > STRAY_SEMITONES:
            continue
        while notes and _are_one(notes[-1], note):
            before = notes.pop()
            note = MelodyNote(before.onset_s, note.offset_s, max(before, note, key=_length_s).pitch)
        notes.append(note)
    return notes


def _are_one(first: MelodyNote, second: MelodyNote) -> bool:
    if second.onset_s - first.offset_s > JOINED_S:
        return False
    shorter_s, longer_s = sorted(map(_length_s, (first, second)))
    wavers = WAVER_SEMITONES[0] < abs(first.pitch - second.pitch) < WAVER_SEMITONES[1]
    return wavers or shorter_s < min(ORNAMENT_S, ORNAMENT_SHARE * longer_s)


def _length_s(note: MelodyNote) -> float:
    return note.offset_s - note.onset_s
