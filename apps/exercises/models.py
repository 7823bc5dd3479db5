import uuid
from datetime import datetime
from typing import NamedTuple

from django.db import models
from django.db.models import F, Q
from django.db.models.functions import Coalesce
from django.utils import timezone

from apps.accounts.models import User
from apps.classrooms.models import Classroom, Group
from apps.core.fields import StructEncoder
from apps.jobs.models import Job
from apps.library.models import Version
from apps.recordings.models import Document, Recording


class Assignment(models.Model):
    classroom = models.ForeignKey(Classroom, models.PROTECT, related_name="assignments")
    group = models.ForeignKey(Group, models.PROTECT, null=True, blank=True)  # With neither, it is for the whole class.
    student = models.ForeignKey(User, models.CASCADE, null=True, blank=True, related_name="+")

    kind = models.CharField(max_length=20)
    title = models.CharField(max_length=200)
    instructions = models.TextField(max_length=5000, blank=True)

    version = models.ForeignKey(Version, models.PROTECT, null=True, blank=True)
    part = models.PositiveSmallIntegerField(default=0, help_text="From 0.")
    line = models.PositiveSmallIntegerField(null=True, blank=True, help_text="One of the part's sung lines, from 0.")
    other_hand = models.PositiveSmallIntegerField(null=True, blank=True, help_text="A part that is played with `part`.")
    first_bar = models.PositiveIntegerField(null=True, blank=True)
    last_bar = models.PositiveIntegerField(null=True, blank=True)
    speed = models.FloatField(default=1, help_text="As a share of the written tempo.")
    options = models.JSONField(default=dict, encoder=StructEncoder)  # the kind's own, such as how strict it is

    model_recording = models.ForeignKey(Recording, models.SET_NULL, null=True, blank=True, related_name="+")
    backing_track = models.ForeignKey(Recording, models.SET_NULL, null=True, blank=True, related_name="+")
    documents = models.ManyToManyField(Document, blank=True)
    rubric = models.JSONField(default=list)  # [{"name", "points"}]

    opens_at = models.DateTimeField(default=timezone.now)
    due_at = models.DateTimeField(null=True, blank=True)
    accepts_late = models.BooleanField(default=True)
    max_attempts = models.PositiveSmallIntegerField(null=True, blank=True, help_text="Practice is never limited.")
    created_at = models.DateTimeField(auto_now_add=True)

    # A study's test: no coursework, and on no route that tells a teacher whose work it is. With no student, for nobody.
    blind = models.BooleanField(default=False)
    sealed = models.BooleanField(default=False)  # Its student gets no automatic feedback on it, whatever their policy.

    class Meta:
        constraints = [
            models.CheckConstraint(condition=Q(group=None) | Q(student=None), name="one_audience"),
            models.CheckConstraint(condition=Q(due_at=None) | Q(due_at__gt=F("opens_at")), name="opens_before_due"),
        ]

    def __str__(self) -> str:
        return self.title


class OwnPart(NamedTuple):
    """What one student performs, in a kind that deals the parts out."""

    section: str
    part: int
    line: int | None


class Take(models.Model):
    """One try at an assignment: a recording or an answer. It is practice, and private, until it is submitted."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="takes")
    student = models.ForeignKey(User, models.CASCADE, related_name="takes")
    recording = models.OneToOneField(Recording, models.CASCADE, null=True)
    recorded_s = models.FloatField(null=True)  # the recording's duration, copied so that a sum needs no join
    answer = models.JSONField(null=True, encoder=StructEncoder)  # the kind's own, such as taps or choices
    answering_s = models.FloatField(null=True)  # how long an answer with no recording took
    created_at = models.DateTimeField(default=timezone.now)
    submitted_at = models.DateTimeField(null=True)
    from_teacher = models.BooleanField(default=False, help_text="Received elsewhere: never late, and no attempt.")
    # The student's own part at the time, which a later move to another section leaves alone.
    section = models.CharField(max_length=20, blank=True)
    part = models.PositiveSmallIntegerField(null=True, help_text="If not null, it and `line` replace the assignment's.")
    line = models.PositiveSmallIntegerField(null=True)

    job = models.OneToOneField(Job, models.SET_NULL, null=True)  # None for a kind that only a teacher marks
    assessment = models.JSONField(null=True, encoder=StructEncoder)
    # Copied from the assessment, for tables that must not load it.
    auto_score = models.FloatField(null=True)
    indicators = models.JSONField(default=dict)
    shown_at = models.DateTimeField(null=True)  # when an automatic result was first sent to its student

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=Q(recording__isnull=False) | Q(answer__isnull=False), name="recorded_or_answered"
            )
        ]
        # They hold all that statistics read, since the rows themselves are swollen by their assessments.
        indexes = [
            models.Index(
                fields=["assignment", "student", "from_teacher", "created_at", "recorded_s", "answering_s"],
                name="take_practice",
            ),
            models.Index(
                fields=["assignment", "student", "submitted_at", "id", "auto_score", "indicators"],
                condition=Q(submitted_at__isnull=False),
                name="take_results",
            ),
        ]

    def __str__(self) -> str:
        return f"take {self.pk}"

    @property
    def own_part(self) -> OwnPart | None:
        return None if self.part is None else OwnPart(self.section, self.part, self.line)

    @property
    def conversion(self) -> Job | None:
        return self.recording.job if self.recording else None


PRACTICE_S = Coalesce("recorded_s", "answering_s")
"""Of a Take."""


class Stage(models.TextChoices):
    OPEN = "open"  # Nothing is submitted, but a teacher has begun to write.
    TO_MARK = "to_mark"
    MARKED = "marked"
    AGAIN = "again"  # "Play it again": one more attempt is open, whatever the limit and the due time.


class Work(models.Model):
    """Where a student stands on an assignment: one cell of the gradebook."""

    id = models.UUIDField(primary_key=True, default=uuid.uuid4)
    assignment = models.ForeignKey(Assignment, models.CASCADE, related_name="work")
    student = models.ForeignKey(User, models.CASCADE, related_name="work")
    take = models.OneToOneField(Take, models.RESTRICT, null=True, related_name="+")  # the last submitted
    stage = models.CharField(max_length=10, choices=Stage, default=Stage.OPEN)
    # What lateness is judged by: None if a teacher uploaded the take, and unchanged by an answer to "play it again".
    handed_in_at = models.DateTimeField(null=True)

    mark = models.FloatField(null=True, help_text="The teacher's, from 0 to 100. It wins over the automatic score.")
    rubric_points = models.JSONField(default=list)
    watched = models.JSONField(default=dict)  # {indicator: share}, of what the teacher saw and sound cannot show
    marked_take = models.ForeignKey(Take, models.SET_NULL, null=True, related_name="+")
    marked_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["assignment", "student"], name="one_work_each"),
            models.CheckConstraint(condition=Q(mark=None) | Q(mark__range=(0, 100)), name="mark_in_range"),
        ]

    def __str__(self) -> str:
        return f"work {self.pk}"

    def stage_by_mark(self) -> Stage:
        if self.marked_at and self.marked_take_id == self.take_id:
            return Stage.MARKED
        return Stage.TO_MARK if self.take_id else Stage.OPEN

    @property
    def late(self) -> bool:
        return is_late(self.handed_in_at, self.assignment.due_at)


def is_late(handed_in_at: datetime | None, due_at: datetime | None) -> bool:
    return handed_in_at is not None and due_at is not None and handed_in_at > due_at


GRADE = Coalesce("mark", "take__auto_score")
"""Of a Work, for its teachers."""


class Comment(models.Model):
    work = models.ForeignKey(Work, models.CASCADE, related_name="comments")
    author = models.ForeignKey(User, models.SET_NULL, null=True, related_name="+")
    text = models.TextField(max_length=2000)
    bar = models.PositiveIntegerField(null=True, blank=True)
    take = models.ForeignKey(Take, models.SET_NULL, null=True, blank=True, related_name="+")
    time_s = models.FloatField(null=True, blank=True, help_text="In the take.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return f"comment {self.pk}"


class News(models.TextChoices):
    ASSIGNED = "assigned"
    SUBMITTED = "submitted"
    MARKED = "marked"
    AGAIN = "again"
    COMMENT = "comment"


class InboxItem(models.Model):
    """The latest news of one kind about one assignment, or about one student's work on it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="inbox")
    news = models.CharField(max_length=10, choices=News)
    assignment = models.ForeignKey(Assignment, models.CASCADE)
    work = models.ForeignKey(Work, models.CASCADE, null=True)
    at = models.DateTimeField(default=timezone.now)
    read = models.BooleanField(default=False)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["user", "news", "work"], name="one_item_per_work"),
            models.UniqueConstraint(
                fields=["user", "news", "assignment"], condition=Q(work=None), name="one_item_per_assignment"
            ),
        ]

    def __str__(self) -> str:
        return f"{self.news} for {self.user}"


class FeedbackPolicy(models.Model):
    """In a subject for which a student has none, they are shown automatic feedback."""

    student = models.ForeignKey(User, models.CASCADE, related_name="feedback_policies")
    subject = models.CharField(max_length=20)
    withheld = models.BooleanField()
    by_study = models.BooleanField(default=False)  # No teacher can change it. A teacher's own always withholds.

    class Meta:
        constraints = [models.UniqueConstraint(fields=["student", "subject"], name="one_policy_per_subject")]

    def __str__(self) -> str:
        return f"feedback policy of {self.student}"
