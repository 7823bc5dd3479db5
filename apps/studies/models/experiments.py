import secrets

from django.db import models
from django.db.models import Q

from apps.accounts.models import User
from apps.classrooms.models import Classroom, Group
from apps.exercises.models import Assignment


class Phase(models.TextChoices):
    """In order. A study moves one step at a time and never back, but can be abandoned at any."""

    DESIGN = "design"
    CONSENT = "consent"
    PRE_TEST = "pre_test"
    ALLOCATION = "allocation"  # The pre-test has closed, and leaving this phase draws the groups.
    PRACTICE = "practice"
    POST_TEST = "post_test"
    SCORING = "scoring"  # Both tests have closed, so they can be marked together.
    ENDED = "ended"
    ABANDONED = "abandoned"


OVER = (Phase.ENDED, Phase.ABANDONED)


class Scheme(models.TextChoices):
    STUDENT = "student"
    BLOCKED = "blocked"  # by student, among those with similar pre-tests
    CLASS = "class"
    EXISTING = "existing"  # not randomised


class Outcome(models.TextChoices):
    SCORE = "score"
    INDICATOR = "indicator"
    MARK = "mark"  # a teacher's, given blind
    IMPORTED = "imported"


class Study(models.Model):
    owner = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    title = models.CharField(max_length=150)
    information = models.TextField(max_length=5000, help_text="What students and guardians read before they consent.")
    made_up = models.BooleanField(default=False, help_text="Its students and scores are not real.")

    subject = models.CharField(max_length=20)  # in which the groups' conditions hold
    classrooms = models.ManyToManyField(Classroom, related_name="+")
    minors = models.BooleanField(default=False, help_text="Whether its students need a guardian's consent.")
    scheme = models.CharField(max_length=10, choices=Scheme)
    outcome = models.CharField(max_length=10, choices=Outcome)
    indicator = models.CharField(max_length=50, blank=True, help_text="Which, if the outcome is one.")
    test = models.OneToOneField(Assignment, models.PROTECT, null=True, related_name="+")  # the pattern of both tests
    effect_size = models.FloatField(default=0.5, help_text="The one that the power estimate assumes.")

    phase = models.CharField(max_length=10, choices=Phase, default=Phase.DESIGN)
    created_at = models.DateTimeField(auto_now_add=True)
    tests_closed_at = models.DateTimeField(null=True)
    ended_at = models.DateTimeField(null=True)
    rescored = models.BooleanField(default=False, help_text="The model changed, so the tests were scored again.")
    scored_by = models.TextField(blank=True, help_text="The method and its version, once the study has ended.")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(outcome=Outcome.IMPORTED, test=None) | ~Q(outcome=Outcome.IMPORTED) & ~Q(test=None),
                name="tested_unless_imported",
            ),
            models.CheckConstraint(
                condition=~Q(scheme=Scheme.BLOCKED, outcome=Outcome.MARK), name="no_blocks_on_blind_marks"
            ),
        ]

    def __str__(self) -> str:
        return self.title

    def has_reached(self, phase: Phase) -> bool:
        return Phase.values.index(self.phase) >= Phase.values.index(phase)


class Arm(models.Model):
    """One of a study's groups. The first is the control."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="arms")
    name = models.CharField(max_length=100)
    feedback_shown = models.BooleanField()
    # Who is in it, where existing groups are compared.
    classrooms = models.ManyToManyField(Classroom, blank=True, related_name="+")
    groups = models.ManyToManyField(Group, blank=True, related_name="+")

    class Meta:
        ordering = ["pk"]
        constraints = [models.UniqueConstraint(fields=["study", "name"], name="arm_named_once")]

    def __str__(self) -> str:
        return self.name


class Allocation(models.Model):
    """Its key is the study, so there is never a second."""

    study = models.OneToOneField(Study, models.CASCADE, primary_key=True)
    seed = models.PositiveBigIntegerField(null=True, help_text="Null where existing groups are compared.")
    by_class = models.BooleanField(help_text="Whole classes share a group, so their means are analysed.")
    drawn_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    drawn_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"allocation of study {self.pk}"


class Consent(models.TextChoices):
    INVITED = "invited"
    DECLINED = "declined"
    GIVEN = "given"
    WITHDRAWN = "withdrawn"


def new_pseudonym() -> str:
    return f"P{secrets.token_hex(5).upper()}"


class Participant(models.Model):
    """Someone who was invited. An erased student leaves a row with nothing of theirs in it, to be counted."""

    study = models.ForeignKey(Study, models.CASCADE, related_name="participants")
    student = models.ForeignKey(User, models.PROTECT, null=True, related_name="+")
    classroom = models.ForeignKey(Classroom, models.PROTECT, null=True, related_name="+")  # the first that they joined
    pseudonym = models.CharField(max_length=20, default=new_pseudonym)

    consent = models.CharField(max_length=10, choices=Consent, default=Consent.INVITED)
    minor = models.BooleanField()
    guardian = models.CharField(max_length=150, blank=True, help_text="Who consented, if not the student.")
    recorded_by = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    consented_at = models.DateTimeField(null=True)
    left_at = models.DateTimeField(null=True)

    arm = models.ForeignKey(Arm, models.RESTRICT, null=True, related_name="+")
    block = models.PositiveIntegerField(default=0)
    pre_test = models.OneToOneField(Assignment, models.SET_NULL, null=True, related_name="pre_test_of")
    post_test = models.OneToOneField(Assignment, models.SET_NULL, null=True, related_name="post_test_of")

    # Stored when the study ends, so that nothing later moves its report. Imported scores are stored as they come.
    pre = models.FloatField(null=True)
    post = models.FloatField(null=True)
    pre_indicators = models.JSONField(default=dict)
    post_indicators = models.JSONField(default=dict)
    takes = models.PositiveIntegerField(default=0)
    practice_s = models.FloatField(default=0)
    results_shown = models.PositiveIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["study", "student"], name="invited_once"),
            models.CheckConstraint(
                condition=~Q(consent=Consent.GIVEN) | Q(student__isnull=False, consented_at__isnull=False),
                name="consent_is_recorded",
            ),
            models.CheckConstraint(
                condition=~Q(consent=Consent.GIVEN, minor=True, guardian=""), name="guardian_consents_for_a_minor"
            ),
            models.CheckConstraint(
                condition=Q(arm=None) | Q(consent__in=[Consent.GIVEN, Consent.WITHDRAWN]),
                name="no_group_without_consent",
            ),
            models.CheckConstraint(
                condition=Q(consent=Consent.GIVEN) | Q(pre=None, post=None), name="no_scores_without_consent"
            ),
        ]

    def __str__(self) -> str:
        return f"participant {self.pk}"


RESULTS = ("pre", "post", "pre_indicators", "post_indicators", "takes", "practice_s", "results_shown")
"""The fields of a Participant that hold what was measured."""
