"""The demo's people and its term. The students are named after instruments, so that nobody takes them for real."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.utils import timezone

from apps.accounts.models import Role, User
from apps.accounts.services import create_user, set_time_zone
from apps.classrooms.models import Classroom, Group, Term
from apps.classrooms.services.admission import Newcomer, admit
from apps.classrooms.services.classes import create_classroom, save_group, save_term
from mused.demo.folder import LOGINS

TIME_ZONE = "Asia/Shanghai"
INSTRUMENTS = (
    *("笛子 Dizi", "琵琶 Pipa", "二胡 Erhu", "扬琴 Yangqin", "唢呐 Suona"),
    *("箜篌 Konghou", "柳琴 Liuqin", "编钟 Bianzhong", "洞箫 Dongxiao"),
)


@dataclass(frozen=True)
class Cast:
    administrator: User
    teacher: User
    students: list[User]  # The first is the one whose login is printed, and belongs in every scene.
    term: Term

    def classroom(self, name: str, groups: Mapping[str, Sequence[User]]) -> tuple[Classroom, list[Group]]:
        classroom = create_classroom(teacher=self.teacher, name=name, term=self.term)
        people = [Newcomer(student.username) for members in groups.values() for student in members]
        admit(classroom, people, by=self.administrator)
        return classroom, [
            save_group(Group(classroom=classroom), name=group, students=[student.pk for student in members])
            for group, members in groups.items()
        ]


def found_school(password: str) -> Cast:
    set_time_zone(TIME_ZONE)
    timezone.activate(TIME_ZONE)
    names = ("演示管理员 Demo Admin", "演示教师 Demo Teacher", "演示学生 Demo Student")
    administrator, teacher, student = (
        create_user(username=username, role=role, name=name, password=password)
        for username, role, name in zip(LOGINS.values(), Role.values, names, strict=True)
    )
    others = [
        create_user(username=f"{number:06}", role=Role.STUDENT, name=f"演示·{instrument}")
        for number, instrument in enumerate(INSTRUMENTS, 101)
    ]
    today = timezone.localdate()
    dates = {"starts_on": today - timedelta(weeks=6), "ends_on": today + timedelta(weeks=12)}
    return Cast(administrator, teacher, [student, *others], save_term(Term(), name="演示学期 Demo term", **dates))
