from django.db import models

from apps.accounts.models import User


class Term(models.Model):
    name = models.CharField(max_length=100, unique=True)
    starts_on = models.DateField()
    ends_on = models.DateField()

    class Meta:
        constraints = [
            models.CheckConstraint(condition=models.Q(ends_on__gte=models.F("starts_on")), name="term_in_order")
        ]

    def __str__(self) -> str:
        return self.name


class Classroom(models.Model):
    name = models.CharField(max_length=100)
    term = models.ForeignKey(Term, models.PROTECT, null=True)
    teachers = models.ManyToManyField(User, related_name="classrooms_taught")
    archived = models.BooleanField(default=False)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name


class Standing(models.TextChoices):
    INVITED = "invited"  # An existing account, until that student or an administrator agrees. It gives no rights.
    ACTIVE = "active"
    ARCHIVED = "archived"  # has left; the work stays


class Enrolment(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="enrolments")
    student = models.ForeignKey(User, models.CASCADE, related_name="enrolments")
    standing = models.CharField(max_length=10, choices=Standing, default=Standing.ACTIVE)
    # Whether the class's teachers may reset the password. Bringing back a student who has gone on to others does not.
    in_care = models.BooleanField(default=True)
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "student"], name="enrolled_once")]

    def __str__(self) -> str:
        return f"{self.student} in {self.classroom}"


class Group(models.Model):
    classroom = models.ForeignKey(Classroom, models.CASCADE, related_name="groups")
    name = models.CharField(max_length=100)
    members = models.ManyToManyField(Enrolment, related_name="groups")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["classroom", "name"], name="group_named_once")]

    def __str__(self) -> str:
        return self.name


class JoinCode(models.Model):
    """Whoever has it may join the class. A class has one at most, and revoking it deletes it."""

    classroom = models.OneToOneField(Classroom, models.CASCADE, related_name="join_code")
    code = models.CharField(max_length=20, unique=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"join code of {self.classroom}"


class AccessChange(models.TextChoices):
    """What a class's log records: each gives somebody a way to students' recordings, or takes it away."""

    PASSWORD_RESET = "password_reset"
    TEACHER_ADDED = "teacher_added"
    TEACHER_REMOVED = "teacher_removed"
