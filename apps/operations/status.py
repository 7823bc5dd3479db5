"""How the server is doing, for the status page and `mused status`."""

from collections.abc import Iterator
from datetime import datetime, timedelta
from typing import Literal

import msgspec
from django.conf import settings
from django.db import connection
from django.db.models import Count, Min, Q
from django.db.models.functions import Now
from django.utils import timezone

from apps.backups.selectors import last_backup
from apps.core.limits import LIMITS
from apps.jobs.models import UNFINISHED, Job, Lane, State, Worker
from apps.jobs.selectors import LEASE
from apps.operations.disk import Disk, disk_use
from apps.operations.failures import RECENT, FailedJobs, failed_jobs
from apps.operations.model_versions import SchoolModel, ShippedModel, school_models, shipped_models
from apps.recordings.quota import students_short_of_room
from mused_engine.errors import Notice

LONG_WAIT = {Lane.QUICK: timedelta(minutes=5), Lane.SLOW: timedelta(hours=2)}
"""A student has given up by then, or a lesson's films would all have been converted."""

LITTLE_ROOM_BYTES = LIMITS.recording_bytes
"""The largest upload would no longer fit."""

OLD_BACKUP = timedelta(days=7)


class LaneStatus(msgspec.Struct, frozen=True):
    lane: Lane
    workers: list[str]
    waiting: int
    running: int
    oldest_wait_s: float | None


class LastBackup(msgspec.Struct, frozen=True):
    name: str
    made_at: datetime
    size_bytes: int
    missing_files: int


class ServerStatus(msgspec.Struct, frozen=True):
    concerns: list[Notice]  # none when all is well
    version: str
    mode: Literal["embedded", "server"]
    database: str
    lanes: list[LaneStatus]
    failed: list[FailedJobs]
    disk: Disk
    last_backup: LastBackup | None
    school_models: list[SchoolModel]
    shipped_models: list[ShippedModel]


def server_status() -> ServerStatus:
    lanes, failed, disk = [_status_of(lane) for lane in Lane], failed_jobs(), disk_use()
    made = last_backup(with_files=True)
    backup = LastBackup(made.name, made.made_at, made.size_bytes, made.missing_files) if made else None
    return ServerStatus(
        concerns=[*_about_jobs(lanes, failed), *_about_data(disk, backup)],
        version=settings.VERSION,
        mode="server" if settings.REDIS_URL else "embedded",
        database=connection.display_name,
        lanes=lanes,
        failed=failed,
        disk=disk,
        last_backup=backup,
        school_models=school_models(),
        shipped_models=shipped_models(),
    )


def _status_of(lane: Lane) -> LaneStatus:
    queued = Q(state=State.QUEUED)
    jobs = Job.objects.filter(state__in=UNFINISHED, lane=lane).aggregate(
        waiting=Count("pk", filter=queued), running=Count("pk", filter=~queued), since=Min("created_at", filter=queued)
    )
    workers = Worker.objects.filter(lane=lane, seen_at__gt=Now() - LEASE).order_by("name")
    wait_s = jobs["since"] and max(0, (timezone.now() - jobs["since"]).total_seconds())
    return LaneStatus(lane, [worker.name for worker in workers], jobs["waiting"], jobs["running"], wait_s)


def _about_jobs(lanes: list[LaneStatus], failed: list[FailedJobs]) -> Iterator[Notice]:
    if not all(each.workers for each in lanes):
        yield Notice("status_no_worker", "A lane has no worker, so its jobs wait. Start MusEd's workers again.")
    if any(each.workers and timedelta(seconds=each.oldest_wait_s or 0) > LONG_WAIT[each.lane] for each in lanes):
        yield Notice("status_long_wait", "Jobs have been waiting a long time. The server may need more workers.")
    if jobs := sum(each.count for each in failed if each.server_fault and timezone.now() - each.last_at < RECENT):
        yield Notice("status_failed_jobs", f"Jobs that failed through a fault on the server: {jobs}.", {"jobs": jobs})


def _about_data(disk: Disk, backup: LastBackup | None) -> Iterator[Notice]:
    if disk.free_bytes is not None and disk.free_bytes < LITTLE_ROOM_BYTES:
        yield Notice("status_disk_low", "The disk is nearly full. Make room before uploads begin to fail.")
    if students := students_short_of_room():  # Submitted work cannot be deleted, and no teacher can raise the limit.
        message = f"Students with little or no room left to hand in work: {students}. Raise the limit under School."
        yield Notice("status_quota_low", message, {"students": students})
    if backup is None:
        yield Notice("status_no_backup", "There is no backup. If this disk fails, all the school's work is lost.")
    elif (age := timezone.now() - backup.made_at) > OLD_BACKUP:
        yield Notice("status_old_backup", f"The last backup is {age.days} days old.", {"days": age.days})
    elif files := backup.missing_files:  # as under cron, when it has the database's settings and not the storage's
        message = f"Files that the last backup could not find: {files}. Run it with the server's own settings."
        yield Notice("status_backup_lacks_files", message, {"files": files})
