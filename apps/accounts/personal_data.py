from collections.abc import Iterator

from axes.models import AccessAttempt, AccessFailureLog, AccessLog

from apps.accounts.models import Link, LogEntry, User
from apps.accounts.privacy.registry import Item, Record, Table, erases, erases_with, exports

erases(User, "pk")
erases(Link, "user")
erases(LogEntry, "subject")  # What they did to others stays in those people's logs, with no actor.


@erases_with(AccessAttempt)
def _erase_login_attempts(user: User) -> None:
    for model in (AccessAttempt, AccessFailureLog, AccessLog):
        model.objects.filter(username=user.username).delete()


@exports
def _account(user: User) -> Iterator[Item]:
    fields = ("username", "name", "email", "role", "language", "created_at", "last_login")
    yield Record("account", {field: getattr(user, field) for field in fields})
    yield Table("log", user.log.order_by("pk").values("created_at", "action", "details"))
