from collections.abc import Iterator
from typing import Any

from django.db.models import F, Q, QuerySet

from apps.accounts.models import User
from apps.accounts.privacy.registry import Item, Record, Table, erases, erases_with, exports
from apps.exercises.feedback import record_shown, without_feedback_for
from apps.exercises.heat_map import ASSESSMENTS_IN_MEMORY
from apps.exercises.models import Assignment, Comment, FeedbackPolicy, InboxItem, Take, Work
from apps.exercises.selectors import inbox_of


@erases_with(Assignment)
def _erase_assignments_for_them_alone(user: User) -> None:
    """One that others worked on before it was narrowed to this student passes to one of them, and keeps their work."""
    for assignment in Assignment.objects.filter(student=user):
        other = assignment.work.exclude(student=user).first() or assignment.takes.exclude(student=user).first()
        if other:
            Assignment.objects.filter(pk=assignment.pk).update(student=other.student_id)
        else:
            assignment.delete()


erases(Assignment.documents.through, "document__owner")
erases(Take, "student")
erases(Work, "student")
erases(Comment, "work__student")
erases(InboxItem, "user")
erases(FeedbackPolicy, "student")


@exports
def _work(user: User) -> Iterator[Item]:
    title, withheld = F("assignment__title"), set(without_feedback_for(user).values_list("pk", flat=True))
    work = user.work.order_by("assignment").annotate(class_name=F("assignment__classroom__name"), title=title)
    yield Table("marks", work.values("class_name", "title", "stage", "handed_in_at", "mark", "rubric_points"))
    yield Table("indicators", _indicators(work, withheld))
    takes = user.takes.order_by("created_at").annotate(title=title)
    shown = takes.exclude(assignment__in=withheld)
    scores, rows = (
        dict(shown.values_list("pk", "auto_score")),
        takes.values("title", "created_at", "submitted_at", "id", "recording"),
    )
    yield Table("takes", ({**row, "auto_score": scores.get(row["id"])} for row in rows))
    for take, answer in takes.filter(answer__isnull=False).values_list("pk", "answer").iterator(ASSESSMENTS_IN_MEMORY):
        yield Record(f"answers/{take}", answer)
    assessments = shown.filter(assessment__isnull=False).values_list("pk", "assessment")
    for take, assessment in assessments.iterator(ASSESSMENTS_IN_MEMORY):
        yield Record(f"assessments/{take}", assessment)
    record_shown(user.takes.exclude(assignment__in=withheld))
    comments = Comment.objects.filter(Q(work__student=user) | Q(author=user)).order_by("pk")
    comments = comments.annotate(title=F("work__assignment__title"), written_by=F("author__name"))
    yield Table("comments", comments.values("title", "created_at", "written_by", "bar", "text"))
    yield Table("inbox", inbox_of(user).order_by("at").values("at", "news", "read", title=title))


def _indicators(work: QuerySet[Work], withheld: set[int]) -> Iterator[dict[str, Any]]:
    for assignment, title, heard, watched in work.values_list(
        "assignment", "assignment__title", "take__indicators", "watched"
    ):
        for source, shares in (
            ("automatic", heard if heard and assignment not in withheld else {}),
            ("teacher", watched),
        ):
            for name, share in shares.items():
                yield {"title": title, "indicator": name, "share": share, "source": source}
