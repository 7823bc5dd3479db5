from django.db import models

from apps.classrooms.models import Classroom
from apps.exercises.models import Assignment


class Round(models.Model):
    """Some of a class conduct a passage and the rest sing it. A student's role is whichever is set for them."""

    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="conducting_rounds")
    number = models.PositiveIntegerField()  # from 1
    conducting = models.OneToOneField(Assignment, models.SET_NULL, null=True, related_name="+")
    singing = models.OneToOneField(Assignment, models.SET_NULL, null=True, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "number"], name="conducting_round_numbered_once")]

    def __str__(self) -> str:
        return f"round {self.number} of {self.classroom}"

    @property
    def assignments(self) -> list[Assignment]:
        return [each for each in (self.conducting, self.singing) if each]
