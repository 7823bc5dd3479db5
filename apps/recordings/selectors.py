from django.db.models import QuerySet

from apps.accounts.models import User
from apps.recordings.models import Recording


def recordings_visible_to(user: User) -> QuerySet[Recording]:
    return Recording.objects.filter(owner=user)
