"""What must hold after any faults, checked against what the server told its clients. Needs Django set up."""

import io
import os
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from uuid import UUID

from django.apps import apps
from django.conf import settings

from apps.exercises.models import Take
from apps.jobs.files import file_fields
from apps.jobs.models import Job, State
from apps.recordings.models import Recording
from mused_engine.audio.decode import SLACK_S, decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.errors import InputError


@dataclass(frozen=True)
class Promise:
    """A take that the server acknowledged."""

    recording_id: UUID
    sent: bytes
    take: Any  # as its student first saw it once its job had ended
    deleted: bool  # Otherwise it was submitted.


def violations(promises: list[Promise]) -> list[str]:
    return [*_of_takes(promises), *_of_files()]


def _of_takes(promises: list[Promise]) -> Iterator[str]:
    takes = {take.recording_id: take for take in Take.objects.select_related("job", "recording__job")}
    kept = [promise for promise in promises if not promise.deleted]
    rows = len(takes), Recording.objects.count(), Job.objects.filter(kind="assess_singing").count()
    if set(rows) != {len(kept)}:
        yield f"{len(kept)} takes were kept, but the takes, recordings and assessing jobs number {rows}"
    scores = defaultdict(set)
    for promise in kept:
        if not (take := takes.get(promise.recording_id)):
            yield f"The take of recording {promise.recording_id} is lost"
            continue
        yield from (f"Take {take.pk} {fault}" for fault in _faults_of(take, promise))
        scores[promise.sent].add(take.auto_score)
    if any(len(each - {None}) > 1 for each in scores.values()):
        yield "Takes of the same sound have different scores"


def _faults_of(take: Take, promise: Promise) -> Iterator[str]:
    job, recording = take.job, take.recording
    assert recording
    if not (job and (_failed_visibly(job) if take.assessment is None else job.state == State.DONE)):
        yield "has neither a result nor a visible failure"
    elif job.ended_at != datetime.fromisoformat(promise.take["job"]["ended_at"]):
        yield "was given a second result"
    if not take.submitted_at:
        yield "is no longer submitted"
    if _content(recording.original.name) != promise.sent:
        yield "is not the file that was sent"
    is_whole = abs(_length_s(_content(recording.playable.name)) - _length_s(promise.sent)) < SLACK_S
    if not (is_whole or (recording.job and _failed_visibly(recording.job))):
        yield "has no whole copy to play"


def _failed_visibly(job: Job) -> bool:
    return job.state == State.FAILED and bool(job.error)


def _content(name: str) -> bytes:
    path = Path(settings.MEDIA_ROOT, name)
    return path.read_bytes() if path.is_file() else b""


@cache
def _length_s(sound: bytes) -> float:
    try:
        return decode(io.BytesIO(sound), max_seconds=MAX_TAKE_S).duration_s
    except InputError:
        return 0


def _of_files() -> Iterator[str]:
    named = {
        Path(settings.MEDIA_ROOT, name)
        for model in apps.get_models()
        for field in file_fields(model)
        for name in model._base_manager.exclude(**{field: ""}).values_list(field, flat=True)
    }
    stored = set(files_under(Path(settings.MEDIA_ROOT)))
    yield from (f"A row names {path.name}, which is missing" for path in named - stored)
    yield from (f"No row names {path.name}" for path in stored - named)
    temporary = (path for path in files_under(settings.DATA_DIR / "scratch") if path.suffix != ".lock")
    yield from (f"The temporary file {path.name} was left behind" for path in temporary)


def files_under(folder: Path) -> list[Path]:
    return [path for path in folder.rglob("*") if path.is_file()]


def notices_damage(promises: list[Promise]) -> bool:
    """Does four kinds of damage on purpose, and says whether each adds a violation."""
    first, second, third = Take.objects.exclude(assessment=None).exclude(recording__playable="")[:3]
    assert second.recording
    assert third.recording
    copy = Path(second.recording.playable.path)
    counts = [len(violations(promises))]
    damages: list[Callable[[], object]] = [
        Path(settings.MEDIA_ROOT, "stray").touch,
        lambda: Take.objects.filter(pk=first.pk).update(assessment=None),
        lambda: os.truncate(copy, copy.stat().st_size // 2),
        Path(third.recording.original.path).unlink,
    ]
    for damage in damages:
        damage()
        counts.append(len(violations(promises)))
    return counts == sorted(set(counts))
