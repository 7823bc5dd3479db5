"""Holding a request until its job ends. However many wait, one thread asks the database for them all."""

import threading
import time
from contextlib import suppress
from dataclasses import dataclass, field
from uuid import UUID

from django.db import Error, connection

from apps.jobs.models import UNFINISHED, Job

LONGEST_WAIT_S = 10

SHORTEST_PAUSE_S, LONGEST_PAUSE_S = 0.02, 0.1
"""Between looks. In between, the pause is a tenth of the shortest wait so far, which nobody notices."""


@dataclass(eq=False)
class _Waiter:
    job_id: UUID
    since_s: float = field(default_factory=time.monotonic)
    woken: threading.Event = field(default_factory=threading.Event)


_waiters: set[_Waiter] = set()
_guard = threading.Lock()


def wait_for(job: Job) -> None:
    """Return when the job has ended, or after LONGEST_WAIT_S."""
    if job.state not in UNFINISHED:
        return
    connection.close()  # A roomful of waiting students must not empty the connection pool.
    waiter = _Waiter(job.pk)
    with _guard:
        if not _waiters:
            threading.Thread(target=_watch, daemon=True).start()
        _waiters.add(waiter)
    waiter.woken.wait(LONGEST_WAIT_S)


def _watch() -> None:
    """Runs for as long as there are waiters. Only it removes one, so there is never a second watcher."""
    while True:
        with _guard:
            watched = list(_waiters)
        now_s, unfinished = time.monotonic(), _unfinished(watched)
        over = {each for each in watched if each.job_id not in unfinished or now_s - each.since_s > LONGEST_WAIT_S}
        for waiter in over:
            waiter.woken.set()
        with _guard:
            _waiters.difference_update(over)
            if not _waiters:
                break
            waited_s = now_s - max(waiter.since_s for waiter in _waiters)
        time.sleep(min(max(waited_s / 10, SHORTEST_PAUSE_S), LONGEST_PAUSE_S))
    connection.close()


def _unfinished(waiters: list[_Waiter]) -> set[UUID]:
    """None if the database fails, so that each request goes on to meet that itself."""
    with suppress(Error):
        jobs = Job.objects.filter(pk__in=[waiter.job_id for waiter in waiters], state__in=UNFINISHED)
        return set(jobs.values_list("pk", flat=True))
    connection.close()
    return set()
