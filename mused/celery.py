"""Server mode's queue: Celery on Redis tells a worker which row of the job table to run."""

from typing import Any

from celery import Celery
from django.conf import settings

from apps.jobs.models import Job
from apps.jobs.running import run_job

app = Celery("mused", broker=settings.REDIS_URL)
app.conf.update(
    task_ignore_result=True,
    task_publish_retry=False,  # An upload must not wait for Redis: the sweeper announces its job again.
    broker_transport_options={"max_retries": 0, "socket_connect_timeout": 2},
    broker_connection_max_retries=None,
    worker_prefetch_multiplier=1,
    worker_hijack_root_logger=False,
    worker_enable_remote_control=False,
    worker_cancel_long_running_tasks_on_connection_loss=True,  # It applies to none of ours, but Celery warns without.
)


def consume(lane: str, *, worker: str) -> None:
    """Run the jobs that Redis announces, in this process, whose models are warm."""

    @app.task(name="run_job")  # type: ignore[untyped-decorator]
    def run(job_id: str) -> None:
        run_job(job_id, worker=worker)

    app.Worker(
        hostname=worker, queues=[lane], pool="solo", quiet=True, without_gossip=True, without_mingle=True
    ).start()


def announce(job: Job, **_: Any) -> None:
    app.send_task("run_job", kwargs={"job_id": str(job.pk)}, queue=job.lane, priority=job.priority)
