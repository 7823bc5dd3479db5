"""Which work is set on which track. An assignment names its track in its options, so every copy of it does too."""

from uuid import UUID

from django.db.models import QuerySet, UUIDField, Value
from django.db.models.fields.json import KT
from django.db.models.functions import Cast, Replace

from apps.exercises.models import Assignment

LISTENING, DANCE = "listening", "dance"


def track_ids(assignments: QuerySet[Assignment]) -> QuerySet[Assignment, UUID]:
    """A subquery. SQLite keeps a UUID without its hyphens, and PostgreSQL reads it either way."""
    track = Cast(Replace(KT("options__track"), Value("-")), UUIDField())
    return assignments.filter(kind__in=(LISTENING, DANCE)).values_list(track, flat=True)


def work_set_on(track_id: UUID) -> QuerySet[Assignment]:
    return Assignment.objects.filter(kind__in=(LISTENING, DANCE), options__track=str(track_id))
