from functools import cached_property
from importlib.resources import files

import msgspec
from django.db import models

from apps.accounts.models import User
from apps.core.fields import StructEncoder
from apps.dance.models.tracks import Track
from apps.jobs.models import Job
from apps.library.text_search import folded
from mused_engine.classify.results import Report

MAX_NAME_LENGTH = 60


class Named(models.Model):
    name = models.CharField(max_length=MAX_NAME_LENGTH)
    name_zh = models.CharField(max_length=MAX_NAME_LENGTH, blank=True, help_text="Blank where `name` serves both.")

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.name

    def answers_to(self, name: str) -> bool:
        return bool(name) and folded(name) in (folded(self.name), folded(self.name_zh))

    def spelt(self, as_trained: str) -> str:
        """A script gets back the spelling that it trained with, until a teacher renames the thing."""
        return as_trained if self.answers_to(as_trained) else self.name


class Vocabulary(Named):
    """A set of labels, of which a track has one. All teachers share it."""

    ready_made = models.CharField(max_length=20, blank=True, help_text="Which of MusEd's own it is, if any.")
    owner = models.ForeignKey(User, models.SET_NULL, null=True)
    method = models.CharField(max_length=20, default="auto", help_text="The teachers' choice.")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")  # the latest training

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["name"], name="one_vocabulary_of_a_name")]


class Label(Named):
    vocabulary = models.ForeignKey(Vocabulary, models.CASCADE, related_name="labels")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["vocabulary", "name"], name="one_label_of_a_name")]


class Source(models.TextChoices):
    SHIPPED = "shipped"
    INDEX = "index"
    TRACKS = "tracks"


class Training(models.Model):
    """A vocabulary's last training that succeeded."""

    vocabulary = models.OneToOneField(Vocabulary, models.CASCADE)
    name = models.CharField(max_length=MAX_NAME_LENGTH)  # the vocabulary's, as it was then spelt
    source = models.CharField(max_length=10, choices=Source)
    measured = models.JSONField(null=True, encoder=StructEncoder)  # a Report, unless the package holds it
    label_ids = models.JSONField()  # by the names that the models answer with, so that renaming needs no training
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @cached_property
    def report(self) -> Report:
        if self.source != Source.SHIPPED:
            return msgspec.convert(self.measured, Report)
        shipped = files("mused_engine.classify") / "weights" / "genres.json"
        return msgspec.json.decode(shipped.read_bytes(), type=Report)

    @property
    def learnt_labels(self) -> list[dict[str, str | int]]:
        """In the order of the confusion matrices."""
        return [{"id": self.label_ids[name], "name": name} for name in self.report.labels]


class Classifier(models.Model):
    """What one method learnt."""

    training = models.ForeignKey(Training, models.CASCADE, related_name="classifiers")
    method = models.CharField(max_length=20)
    weights = models.FileField(blank=True)  # With none, they are the shipped ones.
    version = models.PositiveSmallIntegerField(null=True)  # of the descriptions that stored weights read
    encoder = models.CharField(max_length=64, blank=True)  # the digest of the one that it needs

    def __str__(self) -> str:
        return self.method


class Tag(models.Model):
    """A teacher's word on a track. No job writes here, so it outlasts any training or analysis."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="tags")
    vocabulary = models.ForeignKey(Vocabulary, models.CASCADE, related_name="tags")
    label = models.ForeignKey(Label, models.CASCADE, null=True, related_name="tags")  # With none, no label fits.
    author = models.ForeignKey(User, models.SET_NULL, null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["track", "vocabulary"], name="one_tag_in_a_vocabulary")]

    def __str__(self) -> str:
        return f"tag {self.pk}"


class Suggestion(models.Model):
    """What the classifier in use says of a track. It goes when that classifier does."""

    track = models.ForeignKey(Track, models.CASCADE, related_name="suggestions")
    vocabulary = models.ForeignKey(Vocabulary, models.CASCADE, related_name="+")
    classifier = models.ForeignKey(Classifier, models.CASCADE)
    label = models.ForeignKey(Label, models.SET_NULL, null=True, related_name="+")  # With none, it is unsure.
    certainty = models.FloatField()
    guesses = models.JSONField()  # [label id, probability], best first

    class Meta:
        constraints = [models.UniqueConstraint(fields=["track", "vocabulary"], name="one_suggestion_in_a_vocabulary")]

    def __str__(self) -> str:
        return f"suggestion {self.pk}"


class KeptDescription(models.Model):
    """What the methods need from a track, or from a file that an index named, so that it is decoded only once."""

    track = models.OneToOneField(Track, models.CASCADE, null=True, related_name="description")
    digest = models.CharField(max_length=64, blank=True, db_index=True)  # of the indexed file's bytes
    version = models.PositiveSmallIntegerField()
    encoder = models.CharField(max_length=64, blank=True)
    file = models.FileField()
    likeness = models.BinaryField()  # float32, for "tracks like this"
    fingerprint = models.BinaryField()  # for telling a track's copies

    def __str__(self) -> str:
        return f"description {self.pk}"


class StoredEncoder(models.Model):
    """A pretrained audio encoder. It is stored first, and put to use when its job ends well."""

    name = models.TextField()
    digest = models.CharField(max_length=64)
    archive = models.FileField()
    size_bytes = models.PositiveBigIntegerField()
    in_use = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["in_use"], condition=models.Q(in_use=True), name="one_encoder")]

    def __str__(self) -> str:
        return self.name
