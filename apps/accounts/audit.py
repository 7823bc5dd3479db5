from typing import Any

from apps.accounts.models import LogEntry, User


def log(action: str, *, actor: User | None, subject: User, **details: Any) -> None:
    LogEntry.objects.create(action=action, actor=actor, subject=subject, details=details)
