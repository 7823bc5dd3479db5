import uuid

from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.jobs.models import Job
from apps.recordings.models import Recording
from mused_engine.singing.transcription.results import METHODS


class Transcript(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    recording = models.OneToOneField(Recording, models.CASCADE)
    job = models.OneToOneField(Job, models.CASCADE)
    created_at = models.DateTimeField(auto_now_add=True)

    title = models.CharField(max_length=200)
    method = models.CharField(max_length=30, choices=[(each, each) for each in METHODS], default=METHODS[0])
    heard = models.JSONField(null=True, encoder=StructEncoder)  # the engine's Transcription, once the job is done
    corrections = models.JSONField(
        default=dict, encoder=StructEncoder
    )  # those fields of a Setting that the owner chose
    edited = models.TextField(blank=True)  # the owner's own jianpu, which stands in for all of the above

    class Meta:
        indexes = [models.Index(fields=["owner", "-created_at"])]

    def __str__(self) -> str:
        return f"transcript {self.pk}"
