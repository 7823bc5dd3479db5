import uuid
from functools import cached_property

import msgspec
from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.jobs.models import Job
from mused_engine.score.melody import Melody
from mused_engine.score.model import Score

MAX_SLUG_LENGTH = 255
SORT_TITLE_LENGTH = 100


class Scoring(models.TextChoices):
    MELODY = "melody"
    CHOIR = "choir"
    PIANO = "piano"
    GUZHENG = "guzheng"
    ENSEMBLE = "ensemble"


class Piece(models.Model):
    """An entry in the library. The music is in its versions; what lists need of the latest one is copied here."""

    slug = models.CharField(max_length=MAX_SLUG_LENGTH, help_text="Its id on the command line.")
    owner = models.ForeignKey(User, models.SET_NULL, null=True)  # With none, the piece is the school's.
    shared = models.BooleanField(default=True, help_text="School-wide, rather than for its owner alone.")
    collection = models.CharField(max_length=50, blank=True)

    version = models.PositiveIntegerField(default=1)
    title = models.TextField()
    subtitle = models.TextField(blank=True)
    credits = models.TextField(blank=True)
    duration_s = models.FloatField()
    key = models.CharField(max_length=5, blank=True, help_text="Jianpu's 1, such as Bb. Blank for a listed melody.")
    metre = models.CharField(max_length=20, blank=True)
    scoring = models.CharField(max_length=10, choices=Scoring, default=Scoring.MELODY)
    melody_key = models.BigIntegerField(db_index=True)
    search_text = models.TextField()
    sort_title = models.CharField(max_length=SORT_TITLE_LENGTH, db_index=True, default="")

    created_at = models.DateTimeField(auto_now_add=True)
    updated_at = models.DateTimeField(auto_now=True)

    class Meta:
        # Private pieces have ids of their own, so that a clash cannot reveal one.
        constraints = [
            models.UniqueConstraint(fields=["slug"], condition=models.Q(shared=True), name="shared_slug"),
            models.UniqueConstraint(fields=["owner", "slug"], condition=models.Q(shared=False), name="private_slug"),
        ]

    def __str__(self) -> str:
        return self.slug


class Version(models.Model):
    """A piece as it stood at one time. It never changes, so whatever points at it keeps its meaning."""

    piece = models.ForeignKey(Piece, models.CASCADE, related_name="versions")
    number = models.PositiveIntegerField(default=1)
    author = models.ForeignKey(User, models.SET_NULL, null=True)
    created_at = models.DateTimeField(auto_now_add=True)

    score_json = models.BinaryField(null=True)  # A piece from a melody list has a melody alone.
    jianpu = models.TextField(blank=True)  # as typed, if it was
    melody_bytes = models.BinaryField()
    digest = models.CharField(max_length=32)  # of the music, to know the same piece when it comes again

    class Meta:
        constraints = [models.UniqueConstraint(fields=["piece", "number"], name="one_version_per_number")]

    def __str__(self) -> str:
        return f"{self.piece} version {self.number}"

    @cached_property
    def melody(self) -> Melody:
        return Melody.from_bytes(self.melody_bytes)

    @cached_property
    def score(self) -> Score:
        from mused_engine.score.quantise import score_of

        if self.score_json:
            return msgspec.json.decode(self.score_json, type=Score)
        return msgspec.structs.replace(score_of(self.melody), title=self.piece.title)


class Revision(models.Model):
    """One row, whose token changes whenever any piece does. Unlike a count, it never recurs after a restored backup."""

    token = models.UUIDField(default=uuid.uuid4)

    def __str__(self) -> str:
        return str(self.token)


class InstalledCollection(models.Model):
    """Remembers that a ready-made collection was added, so that pieces deleted from it stay deleted."""

    name = models.CharField(primary_key=True, max_length=50)

    def __str__(self) -> str:
        return self.name


class Import(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    job = models.OneToOneField(Job, models.CASCADE)
    report = models.JSONField(default=list, encoder=StructEncoder)  # a FileReport for each file

    def __str__(self) -> str:
        return f"import {self.pk}"


class WaitingFile(models.Model):
    """An uploaded file, kept until its import job ends."""

    batch = models.ForeignKey(Import, models.CASCADE, related_name="files")
    name = models.TextField()
    file = models.FileField()

    def __str__(self) -> str:
        return self.name
