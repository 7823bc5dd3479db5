from django.db import models


class Backup(models.Model):
    """A note that an archive was made. The archive itself lies wherever the administrator put it."""

    made_at = models.DateTimeField()
    name = models.TextField()
    size_bytes = models.PositiveBigIntegerField()
    missing_files = models.PositiveIntegerField(default=0)
    before_upgrade = models.BooleanField(default=False)  # Such an archive holds the database without the files.

    def __str__(self) -> str:
        return self.name
