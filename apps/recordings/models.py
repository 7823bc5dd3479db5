import uuid

from django.db import models

from apps.accounts.models import User
from apps.core.files import delete_files_with_rows
from apps.jobs.models import Job


class Recording(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    original = models.FileField()  # Never served: it may be of any type, and may say where it was filmed.
    playable = models.FileField(blank=True)
    content_type = models.CharField(max_length=50, blank=True)  # of the playable copy
    duration_s = models.FloatField(null=True)
    job = models.OneToOneField(Job, models.SET_NULL, null=True)  # that makes the copy; a hum's search does so itself
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"recording {self.pk}"


class Document(models.Model):
    """A PDF or a photo."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    name = models.CharField(max_length=255)
    file = models.FileField()
    content_type = models.CharField(max_length=50)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


delete_files_with_rows(Recording)
delete_files_with_rows(Document)
