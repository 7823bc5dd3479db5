"""Server mode's queue: Celery on Redis tells a worker when to read the job table.

A message names no job. So the table alone sets the order, and any message makes up for all that were lost.
"""

from typing import Any

from celery import Celery, signals
from django.conf import settings
from django.db import connection
from kombu.exceptions import OperationalError

from apps.jobs.models import Job

app = Celery("mused", broker=settings.REDIS_URL)
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,  # An upload must not wait for Redis: the sweeper announces its job again.
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 2},
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # It applies to none of ours, but Celery warns without.
)


@signals.setup_logging.connect  # type: ignore[untyped-decorator]
def _leave_logging_alone(**_: Any) -> None:
    """With a listener here, Celery adds no handlers of its own, which would write past mused.logs."""


def consume(lane: str, *, worker: str) -> None:
    """Run the lane's jobs whenever Redis says that there are some, in this process, whose models are warm."""
    from celery.worker import state

    from apps.jobs.worker import run_waiting_jobs

    @app.task(name="run_waiting_jobs")  # type: ignore[untyped-decorator]
    def run() -> None:
        run_waiting_jobs(lane, worker=worker, stopping=lambda: state.should_stop is not None)
        connection.close()  # The pool checks it before its next use, which may come after a restart of PostgreSQL.

    app.Worker(
        hostname=worker, queues=[lane], pool="solo", quiet=True, without_gossip=True, without_mingle=True
    ).start()


def queue_answers() -> bool:
    try:
        with app.connection_for_read() as broker:
            broker.ensure_connection(max_retries=0)
    except OperationalError:
        return False
    return True


def announce(job: Job, **_: Any) -> None:
    app.send_task("run_waiting_jobs", queue=job.lane)
