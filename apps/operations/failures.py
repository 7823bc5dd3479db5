"""Failed jobs, grouped by kind and cause.

An administrator is not told whose work failed, or on what: it may be private practice, or a study's blind test.
"""

from datetime import datetime, timedelta
from uuid import UUID

import msgspec
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.functions import Now

from apps.core.full_disk import STORAGE_FULL
from apps.core.references import referred_to
from apps.dance.vocabularies.services import ADD_ENCODER, RETAG
from apps.humming.corpus.services import LEARN_FROM_HUM
from apps.humming.services import REFRESH_INDEX
from apps.jobs import services as jobs
from apps.jobs.models import Job, State
from apps.operations.retention import REMOVE_OLD_RECORDINGS
from mused_engine.errors import Notice

SERVER_FAULTS = ("job_crashed", "job_interrupted", STORAGE_FULL.code)
"""Any other cause is a refusal of the input, such as a file that holds no sound, which its sender has been told of."""

RECENT = timedelta(days=7)
"""An administrator who looks in once a week misses nothing."""

SCHOOL_WIDE = [kind.name for kind in (REFRESH_INDEX, RETAG, ADD_ENCODER, REMOVE_OLD_RECORDINGS)]
"""No row points to these jobs, and each replaces those of its kind that came before."""


class FailedJobs(msgspec.Struct):
    kind: str
    cause: Notice  # in the words of the latest
    server_fault: bool
    count: int
    last_at: datetime
    last_job: UUID  # to look for in the log


def failed_jobs() -> list[FailedJobs]:
    """The server's own faults first, then the latest first."""
    groups: dict[tuple[str, str], FailedJobs] = {}
    for pk, kind, error, ended_at in _standing().order_by("-ended_at").values_list("pk", "kind", "error", "ended_at"):
        assert ended_at
        cause = msgspec.convert(error, Notice)
        first = FailedJobs(kind, cause, cause.code in SERVER_FAULTS, 0, ended_at, pk)
        groups.setdefault((kind, cause.code), first).count += 1
    return sorted(groups.values(), key=lambda group: not group.server_fault)


def retry_failed(*, kind: str | None = None, code: str | None = None) -> int:
    """With no `code`, those that were the server's fault. Gives the number queued."""
    failed = _standing().filter(error__code__in=[code] if code else SERVER_FAULTS)
    return jobs.retry(failed.filter(kind=kind) if kind else failed)


def _standing() -> QuerySet[Job]:
    """Not those whose subject has since been deleted or tried again, for which a retry could only do harm."""
    later = Job.objects.filter(kind=OuterRef("kind"), created_at__gt=OuterRef("created_at"))
    wanted = referred_to(Job) | Q(kind=LEARN_FROM_HUM.name) | Q(~Exists(later), kind__in=SCHOOL_WIDE)
    worth_telling = Q(error__code__in=SERVER_FAULTS) | Q(ended_at__gt=Now() - RECENT)
    return Job.objects.filter(worth_telling, wanted, state=State.FAILED)
