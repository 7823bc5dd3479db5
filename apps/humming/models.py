import math
import uuid
from collections.abc import Iterable

import msgspec
from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.jobs.models import Job
from apps.library.models import Piece, Version
from apps.recordings.models import Recording


class Contour(msgspec.Struct):
    """A hum moved to the matched piece's time and key."""

    times_s: list[float]
    pitches: list[float | None]  # None where nothing was sung

    @classmethod
    def of(cls, times_s: Iterable[float], pitches: Iterable[float]) -> "Contour":
        return cls(
            [round(float(time_s), 3) for time_s in times_s],
            [None if math.isnan(pitch) else round(float(pitch), 2) for pitch in pitches],
        )


class Search(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    recording = models.OneToOneField(Recording, models.CASCADE, null=True)
    notes = models.TextField(blank=True, help_text="What was typed, in a search that has no recording.")
    job = models.OneToOneField(Job, models.CASCADE)
    created_at = models.DateTimeField(auto_now_add=True)

    method = models.CharField(max_length=30, blank=True)
    method_version = models.CharField(max_length=30, blank=True)
    doubt = models.JSONField(null=True, encoder=StructEncoder)  # why the first match is only a guess
    confirmed = models.ForeignKey(Piece, models.SET_NULL, null=True)

    class Meta:
        indexes = [models.Index(fields=["owner", "-created_at"])]

    def __str__(self) -> str:
        return f"search {self.pk}"


class Match(models.Model):
    search = models.ForeignKey(Search, models.CASCADE, related_name="matches")
    rank = models.PositiveSmallIntegerField()  # from 1
    version = models.ForeignKey(Version, models.CASCADE)
    duplicates = models.JSONField(default=list)  # the ids of other pieces with the same tune
    score = models.FloatField(help_text="From 0 to 1; higher is closer.")
    bar = models.PositiveIntegerField(null=True, help_text="Where the hum starts, counting bars from 1.")
    start_s = models.FloatField(help_text="In the piece, at its own tempo.")
    end_s = models.FloatField()
    contour = models.JSONField(encoder=StructEncoder)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["search", "rank"], name="one_match_per_rank")]

    def __str__(self) -> str:
        return f"match {self.rank} of {self.search}"
