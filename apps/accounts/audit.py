from collections.abc import Iterable
from typing import Any

from apps.accounts.models import LogEntry, User


def log(action: str, *, actor: User | None, subject: User, **details: Any) -> None:
    log_each(action, actor=actor, subjects=[subject], **details)


def log_each(action: str, *, actor: User | None, subjects: Iterable[User], **details: Any) -> None:
    LogEntry.objects.bulk_create(
        LogEntry(action=action, actor=actor, subject=subject, details=details) for subject in subjects
    )
