"""How much a student may store. Teachers have no limit, and what a teacher hands in for a student is never refused."""

import math
from collections import Counter

import msgspec
from django.db.models import Sum

from apps.accounts.models import Role, User
from apps.accounts.selectors import school
from apps.core.errors import ApiError
from apps.core.limits import MB
from apps.recordings.models import Document, Recording, Upload

COUNTED = (Recording, Document, Upload)

NEARLY_FULL = 0.9
"""Of the usual quota, that leaves room for about one film from a phone."""


class Usage(msgspec.Struct, frozen=True):
    used_bytes: int
    quota_bytes: int | None  # None is no limit


def usage_of(user: User) -> Usage:
    return Usage(_bytes_held_by(user), _quota_of(user))


def students_short_of_room() -> int:
    if (quota_bytes := school().student_quota_bytes) is None:
        return 0
    held_bytes: Counter[int] = Counter()
    for model in COUNTED:
        of_students = model.objects.filter(owner__role=Role.STUDENT, owner__is_active=True)
        held_bytes.update(dict(of_students.values_list("owner").annotate(Sum("size_bytes"))))
    return sum(held >= NEARLY_FULL * quota_bytes for held in held_bytes.values())


def lock_storage_of(owner: User) -> None:
    """One person's uploads change one at a time, so that two cannot both take the last of the room."""
    User.objects.select_for_update(no_key=True).filter(pk=owner.pk).first()


def over_quota(owner: User) -> ApiError | None:
    """To be asked under `lock_storage_of`, in the transaction that has just added a row."""
    if (quota_bytes := _quota_of(owner)) is None or (held_bytes := _bytes_held_by(owner)) <= quota_bytes:
        return None
    needed_mb, quota_mb = math.ceil((held_bytes - quota_bytes) / MB), math.ceil(quota_bytes / MB)
    return ApiError(
        "quota_exceeded",
        f"You may store {quota_mb} MB, and this needs {needed_mb} MB more. "
        "Delete some practice takes, or ask your teacher for more room.",
        413,
        quota_mb=quota_mb,
        needed_mb=needed_mb,
    )


def _quota_of(user: User) -> int | None:
    return None if user.teaches else school().student_quota_bytes


def _bytes_held_by(user: User) -> int:
    """An unfinished upload counts in full, so that one that was allowed to begin is allowed to end."""
    return sum(
        model.objects.filter(owner=user).aggregate(held=Sum("size_bytes", default=0))["held"] for model in COUNTED
    )
