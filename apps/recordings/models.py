import uuid

from django.db import models

from apps.accounts.models import User
from apps.core.files import delete_files_with_rows


class Recording(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    original = models.FileField()  # Never served: it may be of any type, and may say where it was filmed.
    playable = models.FileField(blank=True)
    content_type = models.CharField(max_length=50, blank=True)  # of the playable copy
    duration_s = models.FloatField(null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"recording {self.pk}"


delete_files_with_rows(Recording)
