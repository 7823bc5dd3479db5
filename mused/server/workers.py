"""Starting worker processes, and starting them again when they die."""

import logging
import multiprocessing
import os
import signal
import socket
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import timedelta
from multiprocessing.connection import Connection
from typing import Any

from django.conf import settings

from apps.jobs.scratch import own_scratch_folder
from mused.server.pool import checked_connections
from mused.startup import load_django

logger = logging.getLogger(__name__)

LOOK_INTERVAL = timedelta(seconds=1)
"""How soon a dead worker is noticed, and a job that some other process queued."""

NICENESS = {"quick": 3, "slow": 6}
"""When cores are short, pages get twice the time of the quick lane, and that twice the time of the slow one."""


def usual_quick_workers() -> int:
    """Half the cores, which leaves the rest to pages and the slow lane. Three is what a small laptop's memory holds."""
    return min(max((os.cpu_count() or 1) // 2, 1), 3)


def work(lane: str, *, name: str, idle: Callable[[], object]) -> None:
    from apps.jobs.worker import on_duty, run_waiting_jobs

    if os.name == "posix":
        os.nice(NICENESS[lane])
    with own_scratch_folder(), checked_connections(), on_duty(lane, worker=name):
        if settings.REDIS_URL:
            from mused.celery import consume

            consume(lane, worker=name)
        else:
            while True:  # The queue is the table itself, and `idle` returns when it is worth another look.
                run_waiting_jobs(lane, worker=name)
                idle()


@contextmanager
def supervised_workers(*, port: int, quick_workers: int) -> Iterator[None]:
    """The quick workers, a slow one and the sweeper, for as long as the block runs."""
    from apps.jobs.models import Lane
    from apps.jobs.periodic import every
    from apps.jobs.selectors import PULSE
    from apps.jobs.services import sweep

    with ExitStack() as stack:
        for number, lane in enumerate([Lane.SLOW.value, *quick_workers * [Lane.QUICK.value]]):
            child = _Child(lane, name=f"{lane}@{socket.gethostname()}:{port}/{number}")
            stack.callback(child.stop)
            stack.enter_context(every(LOOK_INTERVAL, child.revive))
        stack.enter_context(every(PULSE, sweep))
        yield


class _Child:
    """A worker. A pipe wakes it the moment a job is queued."""

    def __init__(self, lane: str, *, name: str) -> None:
        from apps.jobs.signals import job_queued

        self.lane, self.name = lane, name
        self._start()
        if not settings.REDIS_URL:
            job_queued.connect(self._wake)

    def revive(self) -> None:
        if not self.process.is_alive():
            logger.warning("The %s worker ended with status %s. Starting another.", self.lane, self.process.exitcode)
            self._start()

    def stop(self) -> None:
        from apps.jobs.services import retire

        self.process.kill()  # It has nothing to put away: whatever it had not committed is run again.
        self.process.join()
        retire(self.name)

    def _start(self) -> None:
        from apps.jobs.services import retire

        retire(self.name)
        context = multiprocessing.get_context("spawn")
        ear, self.bell = context.Pipe(duplex=False)
        self.process = context.Process(target=_child_main, args=(self.lane, self.name, ear), daemon=True)
        self.process.start()

    def _wake(self, job: Any, **_: Any) -> None:
        if job.lane == self.lane:
            with suppress(OSError):  # It has just died, and its successor reads the table first thing.
                self.bell.send_bytes(b"")


def _child_main(lane: str, name: str, ear: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches every process; the server decides who stops.
    rung = threading.Event()

    def listen() -> None:
        with suppress(EOFError, OSError):
            while True:
                ear.recv_bytes()
                rung.set()
        os._exit(0)  # The server is gone, even if by kill -9, and must leave no worker behind.

    def idle() -> None:
        rung.wait(LOOK_INTERVAL.total_seconds())
        rung.clear()

    threading.Thread(target=listen, daemon=True).start()
    load_django()
    work(lane, name=name, idle=idle)
