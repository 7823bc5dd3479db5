import uuid
from functools import cached_property
from typing import get_args

import msgspec
from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.jobs.models import Job
from apps.library.models import Piece, Version
from mused_engine.fingering.result import Fingering, Instrument, Lock, with_locks
from mused_engine.score.model import Score

INSTRUMENTS = [(name, name) for name in get_args(Instrument)]


class Retraining(models.Model):
    """One try at tuning the network to the school's corrections. It has weights only if it validated better."""

    job = models.OneToOneField(Job, models.SET_NULL, null=True)
    instrument = models.CharField(max_length=10, choices=INSTRUMENTS)
    created_at = models.DateTimeField(auto_now_add=True)

    name = models.CharField(max_length=30, blank=True, help_text="Blank unless the model was kept.")
    version = models.CharField(max_length=30, blank=True)
    weights = models.FileField(blank=True)
    in_use = models.BooleanField(default=False)

    corrections = models.PositiveIntegerField(null=True)
    held_out = models.PositiveIntegerField(null=True)
    accuracy_before = models.FloatField(null=True, help_text="The share of held-out corrections that it proposed.")
    accuracy_after = models.FloatField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["instrument"], condition=models.Q(in_use=True), name="one_model_in_use")
        ]

    def __str__(self) -> str:
        return f"{self.instrument} retraining {self.pk}"

    def read_weights(self) -> bytes:
        with self.weights.open("rb") as file:
            return bytes(file.read())


class FingeredVersion(models.Model):
    """A version's fingering, and who chose each sign. Notes go by their ids in that version."""

    version: "models.ForeignKey[Version]"

    instrument = models.CharField(max_length=10, choices=INSTRUMENTS)
    key = models.CharField(max_length=2, blank=True, help_text="The guzheng's tuning. Blank to infer it.")
    locks = models.JSONField(default=dict)  # The teacher's. An empty Lock sets aside a sign written in the score.
    proposed = models.JSONField(default=list)  # The notes whose signs this editor wrote into the version.

    result = models.JSONField(null=True, encoder=StructEncoder)
    model_name = models.CharField(max_length=30, blank=True, help_text="The school's model, or blank for MusEd's own.")

    class Meta:
        abstract = True

    @property
    def locked(self) -> dict[str, Lock]:
        return msgspec.convert(self.locks, dict[str, Lock])

    @cached_property
    def fingering(self) -> Fingering | None:
        return msgspec.convert(self.result, Fingering) if self.result else None

    @cached_property
    def score(self) -> Score:
        """With only the signs that a person chose."""
        return with_locks(self.version.score, dict.fromkeys(self.proposed, Lock()) | self.locked)


class FingeringDraft(FingeredVersion):
    """A teacher's work on a piece, stored as it goes. It follows the piece from version to version."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    owner = models.ForeignKey(User, models.CASCADE)
    piece = models.ForeignKey(Piece, models.CASCADE)
    version = models.ForeignKey(Version, models.CASCADE)
    method = models.CharField(max_length=10, blank=True, help_text="Blank for the default.")

    job = models.OneToOneField(Job, models.CASCADE)
    revision = models.PositiveIntegerField(default=0)  # Only the job for the latest may store its result.
    updated_at = models.DateTimeField(auto_now=True)

    version_id: int
    job_id: uuid.UUID

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "piece", "instrument"], name="one_fingering_draft")]

    def __str__(self) -> str:
        return f"{self.instrument} fingering of {self.piece}"


class SavedFingering(FingeredVersion):
    """How a version came by its signs."""

    version = models.OneToOneField(Version, models.CASCADE)

    def __str__(self) -> str:
        return f"fingering of {self.version}"
