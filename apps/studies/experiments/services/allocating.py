import secrets
from collections import defaultdict

from apps.accounts.models import User
from apps.core.errors import ApiError
from apps.exercises.services.policies import impose_conditions
from apps.studies.experiments.planning import is_by_class
from apps.studies.experiments.selectors import enrolments_in
from apps.studies.experiments.services.testing import check_scored
from apps.studies.experiments.standings import standings_of
from apps.studies.models.experiments import Allocation, Arm, Participant, Scheme, Study
from mused_engine.stats.allocation import Seat, allocate

SEED_BITS = 48
"""Few enough for a spreadsheet to keep every digit."""


def draw_groups(study: Study, actor: User) -> None:
    """The seed is made here and now, so nobody can have tried it out."""
    people = [each.participant for each in standings_of(study) if each.takes_part]
    arms = {arm.name: arm for arm in study.arms.all()}
    seed = None if study.scheme == Scheme.EXISTING else secrets.randbits(SEED_BITS)
    seats = _existing_seats(study, people) if seed is None else _drawn_seats(study, people, list(arms), seed)
    Allocation.objects.create(study=study, seed=seed, by_class=is_by_class(study), drawn_by=actor)
    withheld = {}
    for one, seat in zip(people, seats, strict=True):
        one.arm, one.block = arms[seat.group], seat.block
        withheld[one.student_id or 0] = not one.arm.feedback_shown
    Participant.objects.bulk_update(people, ["arm", "block"])
    impose_conditions(study.subject, withheld)


def _drawn_seats(study: Study, people: list[Participant], groups: list[str], seed: int) -> list[Seat]:
    units = [str(one.classroom_id) if study.scheme == Scheme.CLASS else one.pseudonym for one in people]
    pre_tests = None
    if study.scheme == Scheme.BLOCKED:
        check_scored(study)
        pre_tests = {one.pseudonym: one.pre for one in people}
        if all(score is None for score in pre_tests.values()):
            raise ApiError("study_no_pre_tests", "Blocks need pre-test scores, and there are none.", 409)
    seats = allocate(sorted(set(units)), groups, seed=seed, block_on=pre_tests)
    return [seats[unit] for unit in units]


def _existing_seats(study: Study, people: list[Participant]) -> list[Seat]:
    arms = Arm.objects.filter(study=study)
    by_class, by_group = (dict(arms.exclude(**{by: None}).values_list(by, "name")) for by in ("classrooms", "groups"))
    by_student: dict[int | None, set[str]] = defaultdict(set)
    for student, group in enrolments_in(study).filter(groups__in=by_group).values_list("student", "groups"):
        by_student[student].add(by_group[group])
    seats = []
    for one in people:
        names = {by_class[one.classroom_id]} if by_class else by_student[one.student_id]
        if len(names) != 1:
            name = one.student.display_name if one.student else ""
            message = f"{name} must be in exactly one of the groups. Change the class's groups, or withdraw them."
            raise ApiError("study_not_in_one_group", message, 409, name=name)
        seats.append(Seat(names.pop(), 0))
    return seats
