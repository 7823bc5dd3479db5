from collections.abc import Iterable
from datetime import datetime

from django.utils import timezone

from apps.accounts.models import User
from apps.exercises.models import Assignment, InboxItem, News, Work


def tell(
    users: Iterable[User], news: News, assignment: Assignment, work: Work | None = None, *, at: datetime | None = None
) -> None:
    """Fresh news replaces older news of its kind, so that forty submissions are one item."""
    users, subject = list(users), {"news": news, "assignment": assignment, "work": work}
    InboxItem.objects.filter(user__in=users, **subject).delete()
    items = (InboxItem(user=user, at=at or timezone.now(), **subject) for user in users)
    InboxItem.objects.bulk_create(items, ignore_conflicts=True)
