"""How much a student may store. Teachers have no limit, and what a teacher hands in for a student is never refused."""

import math

import msgspec
from django.db.models import Sum

from apps.accounts.models import User
from apps.accounts.selectors import school
from apps.core.errors import ApiError
from apps.core.limits import MB
from apps.recordings.models import Document, Recording, Upload


class Usage(msgspec.Struct, frozen=True):
    used_bytes: int
    quota_bytes: int | None  # None is no limit


def usage_of(user: User) -> Usage:
    return Usage(_bytes_held_by(user), _quota_of(user))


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
        model.objects.filter(owner=user).aggregate(held=Sum("size_bytes", default=0))["held"]
        for model in (Recording, Document, Upload)
    )
