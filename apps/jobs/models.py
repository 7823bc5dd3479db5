import uuid

from django.db import models
from django.utils import timezone

from apps.accounts.models import User
from apps.core.fields import StructEncoder


class Lane(models.TextChoices):
    """Each lane has its own workers, so that a student's search never waits behind an import."""

    QUICK = "quick"
    SLOW = "slow"


class State(models.TextChoices):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    CANCELLED = "cancelled"


UNFINISHED = (State.QUEUED, State.RUNNING)


class Job(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    kind = models.CharField(max_length=50)
    arguments = models.JSONField(default=dict, encoder=StructEncoder)
    owner = models.ForeignKey(User, models.CASCADE, null=True)
    lane = models.CharField(max_length=10, choices=Lane)
    priority = models.PositiveSmallIntegerField()

    state = models.CharField(max_length=10, choices=State, default=State.QUEUED)
    progress = models.FloatField(default=0, help_text="From 0 to 1.")
    error = models.JSONField(null=True, encoder=StructEncoder)

    attempt = models.PositiveSmallIntegerField(default=0)  # Only the latest attempt may save a result.
    setbacks = models.PositiveSmallIntegerField(default=0)  # attempts that met trouble which may pass
    interruptions = models.PositiveSmallIntegerField(default=0)  # attempts whose worker died
    worker = models.CharField(max_length=300, blank=True)
    lease_ends_at = models.DateTimeField(null=True)

    created_at = models.DateTimeField(default=timezone.now)
    not_before = models.DateTimeField(null=True)  # after a setback
    ended_at = models.DateTimeField(null=True)

    class Meta:
        indexes = [models.Index(fields=["state", "lane", "priority", "created_at"])]

    def __str__(self) -> str:
        return f"{self.kind} {self.pk}"


class Worker(models.Model):
    """A process that has warmed up and is taking jobs."""

    name = models.CharField(primary_key=True, max_length=300)
    lane = models.CharField(max_length=10, choices=Lane)
    seen_at = models.DateTimeField()

    def __str__(self) -> str:
        return self.name


class LooseFile(models.Model):
    """A stored file that no other row names: not yet, or no longer."""

    name = models.CharField(primary_key=True, max_length=100)
    claim_by = models.DateTimeField(null=True)  # With none, the file is to be deleted.

    def __str__(self) -> str:
        return self.name
