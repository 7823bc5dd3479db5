from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.db import models

from apps.core.fields import StructEncoder

MAX_USERNAME_LENGTH = 60

DEFAULT_QUOTA_BYTES = 20 * 2**30
"""Room for a school year of weekly three-minute films with their copies, since submitted work cannot be deleted."""


class Role(models.TextChoices):
    ADMINISTRATOR = "administrator"
    TEACHER = "teacher"
    STUDENT = "student"


class Language(models.TextChoices):
    ENGLISH = "en"
    CHINESE = "zh"


class User(AbstractBaseUser):
    username = models.CharField(max_length=150, unique=True)
    name = models.CharField(max_length=150, blank=True)
    email = models.CharField(max_length=254, blank=True)  # as the registrar has it; nothing is sent to it
    role = models.CharField(max_length=20, choices=Role, default=Role.STUDENT)
    language = models.CharField(max_length=5, choices=Language, blank=True)  # blank follows the browser
    is_active = models.BooleanField(default=True)
    must_change_password = models.BooleanField(default=False)  # The password is a one-time one, from a teacher.
    created_at = models.DateTimeField(auto_now_add=True)

    objects = BaseUserManager["User"]()
    USERNAME_FIELD = "username"

    @classmethod
    def normalize_username(cls, username: str) -> str:
        """Phones capitalise the first letter and Chinese keyboards type full-width digits; neither should matter."""
        return super().normalize_username(username).strip().casefold()

    @property
    def display_name(self) -> str:
        return self.name or self.username

    @property
    def has_own_password(self) -> bool:
        return self.has_usable_password() and not self.must_change_password

    @property
    def is_administrator(self) -> bool:
        return self.role == Role.ADMINISTRATOR

    @property
    def teaches(self) -> bool:
        return self.role in (Role.TEACHER, Role.ADMINISTRATOR)


class School(models.Model):
    """The settings that an administrator can change."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1)
    time_zone = models.CharField(max_length=64, default="UTC")
    student_quota_bytes = models.PositiveBigIntegerField(null=True, default=DEFAULT_QUOTA_BYTES)  # None is no limit
    retention_days = models.PositiveSmallIntegerField(null=True)  # None keeps recordings for ever

    class Meta:
        constraints = [models.CheckConstraint(condition=models.Q(id=1), name="one_school")]

    def __str__(self) -> str:
        return f"school in {self.time_zone}"


class Link(models.Model):
    """A one-time link that sets a user's password or, with no user, creates the first administrator."""

    token_digest = models.CharField(max_length=64, unique=True)  # A copy of the database opens no accounts.
    user = models.OneToOneField(User, models.CASCADE, null=True)
    expires_at = models.DateTimeField()

    def __str__(self) -> str:
        return f"link for {self.user or 'set-up'}"


class LogEntry(models.Model):
    """Something that was done to a person's account or marks, and who did it."""

    action = models.CharField(max_length=50)
    actor = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    subject = models.ForeignKey(User, models.CASCADE, related_name="log")
    details = models.JSONField(default=dict, encoder=StructEncoder)
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"{self.action} {self.subject}"
