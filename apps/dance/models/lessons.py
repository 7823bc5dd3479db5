import uuid

from django.db import models

from apps.core.fields import StructEncoder
from apps.dance.models.tracks import MAX_TITLE_LENGTH, Track
from apps.jobs.models import Job
from apps.recordings.models import Recording


class Lesson(models.Model):
    """A long recording to find music in. It holds students' voices, so only the recording's owner has it."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    recording = models.OneToOneField(Recording, models.CASCADE)
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    created_at = models.DateTimeField(auto_now_add=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")  # the latest segmenting
    segments = models.JSONField(default=list, encoder=StructEncoder)  # of Segment
    method = models.CharField(max_length=50, blank=True)
    method_version = models.PositiveSmallIntegerField(null=True)

    def __str__(self) -> str:
        return self.title


class Cut(models.Model):
    """A stretch of a lesson that became a track, or is about to."""

    lesson = models.ForeignKey(Lesson, models.SET_NULL, null=True, related_name="cuts")
    origin = models.UUIDField()  # The lesson's id, which outlives it: validation keeps one lesson's cuts together.
    title = models.CharField(max_length=MAX_TITLE_LENGTH)
    start_s = models.FloatField()
    end_s = models.FloatField()
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    track = models.OneToOneField(Track, models.CASCADE, null=True)

    class Meta:
        ordering = ["start_s", "pk"]

    def __str__(self) -> str:
        return self.title
