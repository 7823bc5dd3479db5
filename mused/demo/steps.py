"""What people do in the demo: the real services, with the times then moved into the past."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any
from uuid import uuid4

from django.utils import timezone

from apps.accounts.models import User
from apps.exercises.models import Assignment, Comment, InboxItem, News, Take, Work
from apps.exercises.services import marking, takes
from apps.exercises.services.assignments import create_assignment
from apps.library.editing import create_piece
from apps.library.models import Version
from apps.recordings.models import Purpose, Recording, Upload
from apps.recordings.uploading import Receipt, receive
from mused_engine.audio.decode import Audio
from mused_engine.audio.playable import playable_copy

DUE_HOUR = 20


def day(days_from_now: int) -> datetime:
    """That day's evening, on the school's clock."""
    return timezone.localtime().replace(hour=DUE_HOUR, minute=0, second=0, microsecond=0) + timedelta(days_from_now)


def write_piece(file_name: str, teacher: User) -> Version:
    jianpu = Path(__file__).with_name(file_name).read_text(encoding="utf-8")
    return create_piece(jianpu, owner=teacher, shared=True).versions.get()


def set_work(teacher: User, **terms: Any) -> Assignment:
    assignment = create_assignment(teacher=teacher, **terms)
    _date_news(assignment.opens_at, assignment=assignment, news=News.ASSIGNED)
    return assignment


def upload(owner: User, purpose: Purpose, name: str, data: bytes) -> Receipt:
    return receive(Upload(pk=uuid4(), owner=owner, purpose=purpose, name=name, size_bytes=len(data)), data, offset=0)


def record(owner: User, audio: Audio) -> Recording:
    recording = upload(owner, Purpose.RECORDING, "demo.m4a", playable_copy(audio)).recording
    assert recording
    return recording


def practise(student: User, assignment: Assignment, audio: Audio, *, at: datetime) -> Take:
    take = takes.add_take(assignment, record(student, audio), student=student)
    Take.objects.filter(pk=take.pk).update(created_at=at)
    return take


def hand_in(student: User, assignment: Assignment, audio: Audio, *, at: datetime) -> Work:
    return submit(practise(student, assignment, audio, at=at), at=at)


def submit(take: Take, *, at: datetime) -> Work:
    takes.submit(take)
    Take.objects.filter(pk=take.pk).update(submitted_at=at)
    Work.objects.filter(take=take).update(handed_in_at=at)
    _date_news(at, assignment=take.assignment, news=News.SUBMITTED)
    return Work.objects.get(take=take)


def mark(work: Work, teacher: User, *, at: datetime, mark: float | None = None, points: Sequence[float] = ()) -> None:
    marking.mark_work(work, teacher=teacher, take=work.take_id, mark=mark, rubric_points=list(points))
    Work.objects.filter(pk=work.pk).update(marked_at=at)
    work.student.log.filter(details__assignment=work.assignment_id).update(created_at=at)
    _date_news(at, work=work, news=News.MARKED)


def comment(work: Work, author: User, text: str, *, at: datetime, bar: int | None = None) -> None:
    Comment.objects.filter(pk=marking.add_comment(work, author=author, text=text, bar=bar).pk).update(created_at=at)
    _date_news(at, work=work, news=News.COMMENT, at__gt=at)


def _date_news(at: datetime, **which: Any) -> None:
    InboxItem.objects.filter(**which).update(at=at, read=at < day(-7))
