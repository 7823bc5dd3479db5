"""How each section did, from the take that counts for each of its singers."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import Any

import msgspec

from apps.exercises.heat_map import ASSESSMENTS_IN_MEMORY, HeatMap, heat_in
from apps.exercises.models import Assignment
from apps.exercises.selectors import audience_of
from apps.singing.choir.models import Placement
from apps.singing.choir.selectors import counted_takes
from mused_engine.assessment import Assessment
from mused_engine.singing.choir.faults import BarDrift, MissedInterval, SectionFaults
from mused_engine.singing.choir.voices import VOICES, Voice


class ChoirSection(msgspec.Struct, frozen=True):
    """A voice part is two of these if it was given another line after some of it had sung."""

    voice: Voice
    part: int
    line: int | None
    heat: HeatMap
    drift: list[BarDrift]
    intervals: list[MissedInterval]


class ChoirSections(msgspec.Struct, frozen=True):
    sections: list[ChoirSection]
    unplaced: int  # students who cannot sing it for want of a voice part


def sections_of(assignment: Assignment) -> ChoirSections:
    dealt = ("section", "part", "line")
    takes = counted_takes(assignment).order_by(*dealt).values_list(*dealt, "assessment")
    sections = []
    for (voice, part, line), rows in groupby(takes.iterator(ASSESSMENTS_IN_MEMORY), lambda row: row[:-1]):
        faults = SectionFaults()
        heat = heat_in(_shown_to(faults, (row[-1] for row in rows)))
        sections.append(ChoirSection(voice, part, line, heat, faults.drift(), faults.intervals()))
    placed = Placement.objects.filter(enrolment__classroom=assignment.classroom_id).values("enrolment__student")
    unplaced = audience_of(assignment).exclude(pk__in=placed).count()
    return ChoirSections(sorted(sections, key=lambda section: VOICES.index(section.voice)), unplaced)


def _shown_to(faults: SectionFaults, assessments: Iterable[Any]) -> Iterator[Any]:
    for assessment in assessments:
        if assessment:
            faults.add(msgspec.convert(assessment, Assessment))
        yield assessment
