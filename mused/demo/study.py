"""A finished study whose scores come from a random generator, and one that waits for the demo student's consent."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from apps.accounts.models import Role, User
from apps.classrooms.models import Classroom
from apps.classrooms.services.classes import change_classroom
from apps.library.models import Version
from apps.studies.experiments.services.consent import give_consent, withdraw
from apps.studies.experiments.services.design import save_design
from apps.studies.experiments.services.phases import advance
from apps.studies.models.experiments import Allocation, Outcome, Participant, Phase, Scheme, Study
from mused.demo.cast import Cast
from mused.demo.steps import day
from mused_engine.guzheng.indicators import INDICATORS

ARMS = [
    {"name": "对照组 Control", "feedback_shown": False},
    {"name": "反馈组 Feedback", "feedback_shown": True},
]
INFORMATION = (
    "这是虚构的演示。同意参加的同学会被随机分成两组，其中一组在实验结束前看不到自动反馈。你可以随时退出。\n"
    "This is made up for the demo. Those who agree are drawn into two groups, and one sees no automatic feedback "
    "until the study ends. You can leave at any time."
)
STUDENTS = 24
GAIN, GAIN_WITH_FEEDBACK = 0.06, 0.17


def run(cast: Cast) -> None:
    guzheng = Classroom.objects.filter(assignments__kind="guzheng").first()
    assert guzheng, "The guzheng scene comes first."
    version = Version.objects.get(assignment__classroom=guzheng, assignment__kind="guzheng")
    _finished(cast, version)
    title = "演示：自动反馈与古筝练习 Demo: feedback in guzheng practice"
    study = _open(cast, guzheng, version, title)
    for participant in study.participants.exclude(student=cast.students[0]).select_related("student")[:3]:
        _agree(participant)


def _open(cast: Cast, classroom: Classroom, version: Version, title: str) -> Study:
    design: dict[str, Any] = {"subject": "guzheng", "scheme": Scheme.STUDENT, "outcome": Outcome.SCORE, "arms": ARMS}
    study = save_design(
        Study(owner=cast.teacher, title=title, information=INFORMATION, made_up=True, effect_size=0.8),
        actor=cast.teacher,
        classrooms=[classroom],
        test={"kind": "guzheng", "version": version},
        **design,
    )
    advance(study, to=Phase.CONSENT, actor=cast.teacher)
    return study


def _agree(participant: Participant) -> None:
    assert participant.student
    give_consent(participant, actor=participant.student)


def _finished(cast: Cast, version: Version) -> None:
    students = User.objects.bulk_create(
        User(username=f"{number:06}", role=Role.STUDENT, name=f"虚构 Made-up {number}", password="!")
        for number in range(901, 901 + STUDENTS)
    )
    classroom, _ = cast.classroom("虚构实验班 Made-up study class", {"全体 All": students})
    study = _open(cast, classroom, version, "虚构数据：反馈能改善指法吗 Made-up data: does feedback help?")
    declines, *joined = study.participants.select_related("student").order_by("student")
    withdraw(declines, actor=declines.student)
    for participant in joined:
        _agree(participant)
    for phase in (Phase.PRE_TEST, Phase.ALLOCATION, Phase.PRACTICE, Phase.POST_TEST, Phase.SCORING, Phase.ENDED):
        advance(study, to=phase, actor=cast.teacher)
    withdraw(joined[0], actor=joined[0].student)
    _make_up_results(list(study.participants.filter(pk__in=[one.pk for one in joined[1:]]).select_related("arm")))
    Allocation.objects.filter(study=study).update(drawn_at=day(-35))
    Study.objects.filter(pk=study.pk).update(created_at=day(-42), tests_closed_at=day(-8), ended_at=day(-7))
    study.participants.exclude(consented_at=None).update(consented_at=day(-40))
    study.participants.exclude(left_at=None).update(left_at=day(-30))
    change_classroom(classroom, by=cast.teacher, archived=True)


def _make_up_results(participants: Sequence[Participant]) -> None:
    """The first of them missed the post-test."""
    rng = np.random.default_rng(7)
    difficulty = rng.normal(0, 0.1, len(INDICATORS))

    def sit(skill: float) -> tuple[float, dict[str, float]]:
        shares = np.clip(rng.normal(skill + rng.normal(0, 0.03) - difficulty, 0.1), 0, 1).round(2)
        return round(100 * float(shares.mean()), 1), dict(zip(INDICATORS, shares.tolist(), strict=True))

    for place, one in enumerate(participants):
        skill, shown = rng.normal(0.58, 0.08), bool(one.arm and one.arm.feedback_shown)
        one.pre, one.pre_indicators = sit(skill)
        if place:
            one.post, one.post_indicators = sit(skill + (GAIN_WITH_FEEDBACK if shown else GAIN))
        one.takes = int(rng.integers(12, 30))
        one.practice_s, one.results_shown = one.takes * rng.uniform(40, 70), one.takes * shown
        one.save()
