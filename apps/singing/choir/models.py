import uuid
from typing import Any

from django.db import models
from django.db.models.signals import post_delete, pre_delete
from django.dispatch import receiver

from apps.accounts.models import User
from apps.classrooms.models import Enrolment
from apps.exercises.models import Assignment, Take
from apps.jobs.models import Job


class Placement(models.Model):
    enrolment = models.OneToOneField(Enrolment, models.CASCADE, related_name="placement")
    voice = models.CharField(max_length=20)

    def __str__(self) -> str:
        return f"{self.enrolment} as {self.voice}"


class VocalRange(models.Model):
    """The latest that a student found, as MIDI numbers."""

    student = models.OneToOneField(User, models.CASCADE, related_name="vocal_range")
    lowest = models.PositiveSmallIntegerField()
    highest = models.PositiveSmallIntegerField()
    found_at = models.DateTimeField(auto_now=True)

    def __str__(self) -> str:
        return f"range of {self.student}"


class Mix(models.Model):
    """A virtual choir. It lasts only as long as every take that it was made from."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    assignment = models.OneToOneField(Assignment, models.CASCADE, related_name="+")
    takes = models.ManyToManyField(Take, through="MixedTake", related_name="+")
    job = models.OneToOneField(Job, models.SET_NULL, null=True, related_name="+")
    duration_s = models.FloatField(null=True, help_text="Null until it is made.")
    key = models.SmallIntegerField(default=0, help_text="Semitones above the written key.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"mix of {self.assignment}"


class LeftOut(models.TextChoices):
    UNASSESSED = "unassessed"
    FAR_KEY = "far_key"


class MixedTake(models.Model):
    mix = models.ForeignKey(Mix, models.CASCADE, related_name="singers")
    take = models.ForeignKey(Take, models.CASCADE, related_name="+")
    left_out = models.CharField(max_length=20, choices=LeftOut, blank=True)
    moved_cents = models.SmallIntegerField(default=0, help_text="From the singer's key to the choir's.")

    def __str__(self) -> str:
        return f"{self.take} in {self.mix}"


class Stem(models.Model):
    """One section of a mix or, with no section, the whole choir."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    mix = models.ForeignKey(Mix, models.CASCADE, related_name="stems")
    section = models.CharField(max_length=20, blank=True)
    file = models.FileField()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["mix", "section"], name="one_stem_per_section")]

    def __str__(self) -> str:
        return f"{self.section or 'all'} of {self.mix}"


@receiver(pre_delete, sender=Take)
def _delete_mixes_with_take(instance: Take, **_: Any) -> None:
    if instance.section:
        Mix.objects.filter(takes=instance).delete()


@receiver(post_delete, sender=Mix)
def _delete_job_with_mix(instance: Mix, **_: Any) -> None:
    """Which also stops a worker that is still at it."""
    if instance.job_id:
        Job.objects.filter(pk=instance.job_id).delete()
