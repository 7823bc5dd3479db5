from typing import Any

from django.db import transaction
from django.db.models import Max

from apps.accounts.models import User
from apps.classrooms.models import Classroom, Group
from apps.classrooms.services.classes import check_open, save_group
from apps.core.errors import ApiError
from apps.exercises.services.assignments import create_assignment, delete_assignment
from apps.singing.conducting.kinds import CONDUCTING
from apps.singing.conducting.models import Round
from apps.singing.conducting.rotation import rotation_of

GROUP_NAME_LENGTH = 100
BOTH_ROLES = ("version", "first_bar", "last_bar", "speed", "due_at")


@transaction.atomic
def start_round(
    classroom: Classroom,
    *,
    teacher: User,
    conductors: int,
    conducting_title: str,
    subdivided: bool = False,
    **sung: Any,
) -> Round:
    """`sung` are the terms of the singers' assignment. Each role gets a group, which the teacher can change by hand."""
    check_open(Classroom.objects.select_for_update().get(pk=classroom.pk))
    queue = [row.id for row in rotation_of(classroom).students]
    if conductors >= len(queue):
        message = f"Somebody has to sing: choose fewer conductors than the class's {len(queue)} students."
        raise ApiError("round_needs_singers", message, students=len(queue))
    number = 1 + classroom.conducting_rounds.aggregate(last=Max("number", default=0))["last"]
    conducted = {name: sung[name] for name in BOTH_ROLES if name in sung}
    conducted |= {"kind": CONDUCTING.name, "title": conducting_title, "options": {"subdivided": subdivided}}
    assignments = {}
    for role, terms, students in (("conducting", conducted, queue[:conductors]), ("singing", sung, queue[conductors:])):
        name = f"{number} · {terms['title']}"[:GROUP_NAME_LENGTH]
        group = save_group(Group(classroom=classroom), name=name, students=students)
        assignments[role] = create_assignment(teacher=teacher, classroom=classroom, group=group, **terms)
    return classroom.conducting_rounds.create(number=number, **assignments)


@transaction.atomic
def delete_round(round_: Round) -> None:
    """Only while nobody has handed in. Its groups go too, unless other work has been set for them."""
    groups = [each.group_id for each in round_.assignments if each.group_id]
    for assignment in round_.assignments:
        if assignment.work.exists():
            raise ApiError("round_has_work", "Work has been handed in for this round, so it has to stay.", 409)
        delete_assignment(assignment, with_work=False)
    Group.objects.filter(pk__in=groups, name__startswith=f"{round_.number} · ", assignment=None).delete()
    round_.delete()
