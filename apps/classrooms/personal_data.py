from collections.abc import Iterator

from django.db.models import F

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Table, erases, exports, keeps
from apps.classrooms.models import Classroom, Enrolment, Group, JoinCode

for model in (Classroom, Group, JoinCode):
    keeps(model, because="It is the class's.")
erases(Classroom.teachers.through, "user")
erases(Enrolment, "student")
erases(Group.members.through, "enrolment__student")


@exports
def _classes(user: User) -> Iterator[Item]:
    enrolments = user.enrolments.order_by("pk")
    yield Table("classes", enrolments.values("standing", "created_at", name=F("classroom__name")))
    yield Table("groups", Group.objects.filter(members__student=user).values("name", class_name=F("classroom__name")))
    yield Table("classes-taught", user.classrooms_taught.order_by("pk").values("name", "created_at"))
