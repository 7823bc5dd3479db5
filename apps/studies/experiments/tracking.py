"""A study's people by name. It holds no score and no time of a test, so that its owner can still mark blind."""

from datetime import datetime
from typing import Literal

import msgspec

from apps.studies.experiments.selectors import awaiting_marks, enrolments_in
from apps.studies.experiments.standings import Standing, StudyCounts, TestState, counts_of, standings_of
from apps.studies.models.experiments import Study


class TrackedStudent(msgspec.Struct, frozen=True):
    student: int
    username: str
    name: str
    classroom: str  # For a student in several of the study's classes, the one that they count in.
    enrolled: bool  # One who has left the study's classes keeps their group, but is set no more tests.
    consent: Literal["invited", "declined", "given", "withdrawn"]
    minor: bool
    guardian: str
    consented_at: datetime | None
    left_at: datetime | None
    arm: int | None
    pre_test: TestState
    post_test: TestState
    # From allocation until the post-test closes, in the study's subject.
    takes: int
    practice_s: float
    results_shown: int  # takes whose automatic result the server first sent to the student in that time


class ArmFlow(msgspec.Struct, frozen=True):
    arm: int
    name: str
    feedback_shown: bool
    counts: StudyCounts


class Flow(msgspec.Struct, frozen=True):
    counts: StudyCounts
    arms: list[ArmFlow]  # the control first


class Tracking(msgspec.Struct, frozen=True):
    flow: Flow
    awaiting_marks: int
    students: list[TrackedStudent]  # Those who were erased are only counted.


def flow_of(study: Study, standings: list[Standing]) -> Flow:
    arms = [
        ArmFlow(arm.pk, arm.name, arm.feedback_shown, counts_of([s for s in standings if s.participant.arm == arm]))
        for arm in study.arms.all()
    ]
    return Flow(counts_of(standings), arms)


def tracking_of(study: Study) -> Tracking:
    standings = standings_of(study)
    enrolled = set(enrolments_in(study).values_list("student", flat=True))
    students = [tracked for standing in standings if (tracked := _tracked(standing, enrolled))]
    return Tracking(flow_of(study, standings), awaiting_marks(study), sorted(students, key=lambda one: one.username))


def _tracked(standing: Standing, enrolled: set[int]) -> TrackedStudent | None:
    one = standing.participant
    if not (one.student and one.classroom):
        return None
    return TrackedStudent(
        student=one.student.pk,
        username=one.student.username,
        name=one.student.name,
        classroom=one.classroom.name,
        enrolled=one.student.pk in enrolled,
        consent=one.consent,  # type: ignore[arg-type]
        minor=one.minor,
        guardian=one.guardian,
        consented_at=one.consented_at,
        left_at=one.left_at,
        arm=one.arm_id,
        pre_test=standing.pre,
        post_test=standing.post,
        takes=one.takes,
        practice_s=one.practice_s,
        results_shown=one.results_shown,
    )
