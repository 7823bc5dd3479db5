"""Two rounds of a conducting class. In the first, each conductor has a fault of their own."""

from datetime import timedelta
from typing import Any
from uuid import uuid4

import msgspec
import numpy as np

from apps.exercises.models import Assignment, Take
from apps.exercises.selectors import audience_of
from apps.exercises.services.takes import add_answer
from apps.singing.conducting.kinds import plan_for
from apps.singing.conducting.services import start_round
from mused.demo import steps
from mused.demo.cast import Cast
from mused.demo.steps import day
from mused_engine.singing.conducting.synthetic import conduct

MANNERS: tuple[dict[str, Any], ...] = ({"rush": 0.25, "uncued": [2]}, {}, {"holds": False}, {"jitter_s": 0.06})


def rotate(cast: Cast) -> None:
    classroom, _ = cast.classroom("演示指挥课 Demo Conducting", {"全体 Everyone": cast.students[:7]})
    terms: dict[str, Any] = {
        "teacher": cast.teacher,
        "conductors": len(MANNERS),
        "conducting_title": "指挥晚钟 Conduct Bells",
        "title": "演唱晚钟 Sing Bells",
        "kind": "singing",
        "version": steps.write_piece("bells-at-dusk.jps", cast.teacher),
    }
    first = start_round(classroom, **terms, due_at=day(2))
    assert first.conducting
    _conduct(first.conducting)
    start_round(classroom, **terms, due_at=day(9))


def _conduct(assignment: Assignment) -> None:
    plan, at = plan_for(assignment), day(-1)
    Assignment.objects.filter(pk=assignment.pk).update(opens_at=at - timedelta(days=4))
    for seed, (student, manner) in enumerate(zip(audience_of(assignment).order_by("pk"), MANNERS, strict=True)):
        gestures = conduct(plan, np.random.default_rng(seed), **manner)
        answer, length_s = msgspec.to_builtins(gestures), gestures.beats_s[-1]
        take = add_answer(assignment, answer, student=student, take_id=uuid4(), answering_s=length_s)
        Take.objects.filter(pk=take.pk).update(created_at=at)
        steps.submit(take, at=at)
