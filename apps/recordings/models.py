import uuid

from django.db import models
from django.db.models.fields.files import FieldFile
from django.utils import timezone

from apps.accounts.models import User
from apps.core.deleting import after_deleting
from apps.core.errors import ApiError
from apps.jobs.models import Job


class Recording(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    original = models.FileField()  # Never served: it may be of any type, and may say where it was filmed.
    playable = models.FileField(blank=True)
    content_type = models.CharField(max_length=50, blank=True)  # of the playable copy
    duration_s = models.FloatField(null=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True)  # that makes the copy; a search or lesson has its own
    video = models.FileField(blank=True)
    video_job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")  # while the video is owed
    size_bytes = models.PositiveBigIntegerField(default=0)  # of the original and its copies together
    created_at = models.DateTimeField(auto_now_add=True)
    removed_at = models.DateTimeField(null=True, help_text="When its sound and video were removed as too old.")

    def __str__(self) -> str:
        return f"recording {self.pk}"

    def check_kept(self) -> None:
        if self.removed_at:
            raise ApiError("recording_removed", "This recording was removed, since the school keeps none so old.", 409)

    def open_original(self) -> FieldFile:
        self.check_kept()
        return self.original.open("rb")


class Document(models.Model):
    """A PDF or a photo."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    name = models.CharField(max_length=255)
    file = models.FileField()
    content_type = models.CharField(max_length=50)
    size_bytes = models.PositiveBigIntegerField(default=0)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Purpose(models.TextChoices):
    RECORDING = "recording"
    LESSON = "lesson"  # A recording too long for the quick lane. It has no job, and so cannot be handed in.
    DOCUMENT = "document"


class Upload(models.Model):
    """A file on its way in. When it is whole, a Recording or a Document with the same id takes its place."""

    id = models.UUIDField(primary_key=True)
    owner = models.ForeignKey(User, models.CASCADE)
    purpose = models.CharField(max_length=10, choices=Purpose)
    name = models.CharField(max_length=255)
    size_bytes = models.PositiveBigIntegerField()
    received_bytes = models.PositiveBigIntegerField(default=0)
    touched_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Chunk(models.Model):
    """Each is a file of its own, since a storage such as S3 cannot append."""

    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    offset = models.PositiveBigIntegerField()
    file = models.FileField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["upload", "offset"], name="one_chunk_at_an_offset")]

    def __str__(self) -> str:
        return f"chunk at {self.offset}"


@after_deleting(Recording)
def _delete_jobs_with_recordings(recordings: list[Recording]) -> None:
    """Which also stops a worker that is still at one of them."""
    Job.objects.filter(pk__in=[pk for each in recordings for pk in (each.job_id, each.video_job_id) if pk]).delete()
