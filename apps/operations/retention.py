"""Removing students' old sound and video. The rows stay, and with them marks, assessments and practice time."""

from datetime import timedelta

import msgspec
from django.db import transaction
from django.db.models import Count, Exists, OuterRef, Q, QuerySet, Sum
from django.utils import timezone

from apps.accounts.models import Role
from apps.core.references import referred_to
from apps.exercises.models import Stage, Take, Work
from apps.humming.models import Search
from apps.jobs.files import file_fields, release_files
from apps.jobs.kinds import JobKind
from apps.jobs.models import UNFINISHED, Job, Lane
from apps.recordings.models import Recording
from apps.singing.choir.models import Mix
from apps.singing.transcribing.models import Transcript
from apps.studies.experiments.selectors import tests_of
from apps.studies.models.experiments import OVER, Participant

REMOVE_OLD_RECORDINGS = JobKind("remove_old_recordings", Lane.SLOW, priority=9)

BATCH = 200
"""Keeps each transaction short."""


class Removal(msgspec.Struct, frozen=True):
    recordings: int
    size_bytes: int
    virtual_choirs: int


def foresee_removal(days: int) -> Removal:
    expired = expired_recordings(days)
    totals = expired.aggregate(recordings=Count("pk"), size_bytes=Sum("size_bytes", default=0))
    return Removal(**totals, virtual_choirs=_mixes_of(expired).count())


def expired_recordings(days: int) -> QuerySet[Recording]:
    """Students' takes and hums. One with any other use, such as an assignment's example, is never among them."""
    cutoff = timezone.now() - timedelta(days=days)
    awaited = Q(stage=Stage.TO_MARK, assignment__classroom__archived=False)
    running_studies = Participant.objects.exclude(study__phase__in=OVER)
    needed = Take.objects.filter(
        Q(submitted_at__gte=cutoff)
        | Exists(Work.objects.filter(awaited | Q(marked_at__gte=cutoff), take=OuterRef("pk")))
        | Q(assignment__in=tests_of(running_studies))
    )
    unfinished = Job.objects.filter(state__in=UNFINISHED)
    jobs = ("job", "video_job", "take__job", "search__job", "transcript__job")
    old = Recording.objects.filter(owner__role=Role.STUDENT, created_at__lt=cutoff, removed_at=None)
    return old.exclude(
        Exists(needed.filter(recording=OuterRef("pk")))
        | referred_to(Recording, ignoring=(Take, Search, Transcript))
        | Q(*(Exists(unfinished.filter(pk=OuterRef(job))) for job in jobs), _connector=Q.OR)
    )


@transaction.atomic
def remove_some(days: int) -> bool:
    """Says whether there were any."""
    expired = expired_recordings(days)
    locked = list(expired.select_for_update(of=["self"]).values_list("pk", flat=True)[:BATCH])
    # Asked again: one may have been submitted while the lock was awaited.
    batch = Recording.objects.filter(pk__in=list(expired.filter(pk__in=locked).values_list("pk", flat=True)))
    files = file_fields(Recording)
    release_files(name for names in batch.values_list(*files) for name in names)
    _mixes_of(batch).delete()
    Job.objects.filter(pk__in=batch.values("video_job")).delete()  # No video is owed any more.
    batch.update(**dict.fromkeys(files, ""), size_bytes=0, removed_at=timezone.now())
    return bool(locked)


def _mixes_of(recordings: QuerySet[Recording]) -> QuerySet[Mix]:
    """A virtual choir holds its singers' voices, so it goes with the first of their recordings."""
    return Mix.objects.filter(pk__in=Mix.objects.filter(takes__recording__in=recordings).values("pk"))
