"""The bars and notes of an assignment that a class gets wrong, from the take that counts for each student."""

from collections import Counter
from collections.abc import Iterable
from typing import Any

import msgspec

from apps.classrooms.models import Group
from apps.exercises.models import Assignment

WRONG = ("wrong_pitch", "missed")
MISTIMED = ("early", "late")
ASSESSMENTS_IN_MEMORY = 50


class HeatNote(msgspec.Struct, frozen=True):
    id: str
    wrong: int  # students


class HeatBar(msgspec.Struct, frozen=True):
    bar: int
    wrong: int  # students with a wrong or missed note in it, however many and on whichever repeat
    judged: int  # students with a note in it that is not unsure
    notes: list[HeatNote]


class HeatMap(msgspec.Struct, frozen=True):
    assessed: int
    unassessed: int  # takes that are still waiting, or could not be assessed
    bars: list[HeatBar]


def heat_map_of(assignment: Assignment, *, group: Group | None = None) -> HeatMap:
    work = assignment.work.exclude(take=None)
    if group:
        work = work.filter(student__in=group.members.values("student"))
    return heat_in(work.values_list("take__assessment", flat=True).iterator(ASSESSMENTS_IN_MEMORY))


def _wrong_among(notes: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """Where no pitch was judged, as in a rhythm, a note at the wrong time is a wrong note."""
    pitched = any(note["cents"] is not None for note in notes)
    return [note for note in notes if note["verdict"] in WRONG or (not pitched and note["timing"] in MISTIMED)]


def heat_in(assessments: Iterable[dict[str, Any] | None]) -> HeatMap:
    wrong_notes, wrong_bars, judged_bars = Counter[str](), Counter[int](), Counter[int]()
    notes_in: dict[int, dict[str, None]] = {}
    assessed = unassessed = 0
    for assessment in assessments:
        if not assessment or assessment["score"] is None:
            unassessed += 1
            continue
        assessed += 1
        judged: list[dict[str, Any]] = [note for note in assessment["notes"] if note["verdict"] != "unsure"]
        wrong = _wrong_among(judged)
        judged_bars.update({note["bar"] for note in judged})
        wrong_bars.update({note["bar"] for note in wrong})
        wrong_notes.update({note["id"] for note in wrong})
        for note in judged:
            notes_in.setdefault(note["bar"], {})[note["id"]] = None
    bars = [
        HeatBar(bar, wrong_bars[bar], judged_bars[bar], [HeatNote(note, wrong_notes[note]) for note in notes_in[bar]])
        for bar in sorted(notes_in)
    ]
    return HeatMap(assessed, unassessed, bars)
