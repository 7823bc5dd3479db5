import errno
import io
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from botocore.exceptions import EndpointConnectionError
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.jobs import services, waiting
from apps.jobs.kinds import JobKind
from apps.jobs.models import Job, Lane, State
from apps.jobs.running import PAUSES_S, run_job
from apps.jobs.signals import job_queued
from apps.jobs.waiting import wait_for
from apps.jobs.worker import run_waiting_jobs
from mused_engine.audio.decode import decode
from mused_engine.errors import InputError
from tests import media

ERRAND = JobKind("errand", Lane.QUICK)
URGENT = JobKind("urgent", Lane.QUICK, priority=0)
LONG_AGO = timezone.now() - timedelta(days=1)


class Killed(BaseException):
    """Stops a job as kill -9 would: nothing gets to tidy up."""


def errand(compute=lambda progress: None, *, kind=ERRAND, owner=None):
    """A job whose result is a new row, so that results can be counted."""

    @kind.handler
    def handle(progress):
        compute(progress)
        return lambda: User.objects.create(username=f"result-{User.objects.count()}", name=kind.name)

    return services.enqueue(kind, owner=owner)


def results():
    return list(User.objects.filter(username__startswith="result").order_by("pk").values_list("name", flat=True))


def fail_with(error):
    def compute(progress):
        raise error

    return compute


def run(job):
    run_job(job.pk, worker="test")
    return Job.objects.get(pk=job.pk)


def let_leases_end():
    Job.objects.update(lease_ends_at=LONG_AGO)
    services.sweep()


@pytest.fixture
def announced():
    heard = []

    def listen(job, **_):
        heard.append(job.pk)

    job_queued.connect(listen)
    yield heard
    job_queued.disconnect(listen)


def test_job_delivered_twice_in_turn_gives_one_result():
    job = errand()
    assert [run(job).state, run(job).state] == [State.DONE, State.DONE]
    assert results() == ["errand"]


def test_job_delivered_to_many_at_once_gives_one_result():
    job, together = errand(), threading.Barrier(4)

    def deliver(_):
        together.wait()
        run(job)
        connection.close()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(deliver, range(4)))
    assert results() == ["errand"]


def test_worker_that_outlived_its_lease_saves_nothing():
    attempts = []

    def stall_while_another_worker_finishes(progress):
        attempts.append(1)
        if len(attempts) == 1:
            let_leases_end()
            run(job)

    job = errand(stall_while_another_worker_finishes)
    assert run(job).attempt == 2
    assert results() == ["errand"]


def test_sweeper_leaves_a_live_job_alone():
    assert run(errand(lambda progress: services.sweep())).attempt == 1
    assert results() == ["errand"]


def test_job_that_always_kills_its_worker_fails_visibly_and_a_retry_has_as_many_chances():
    job = errand(fail_with(Killed()))
    for _ in range(2):
        for _ in range(services.MAX_INTERRUPTIONS):
            with pytest.raises(Killed):
                run(job)
            let_leases_end()
        assert (run(job).state, run(job).error["code"]) == (State.FAILED, "job_interrupted")
        services.retry(Job.objects.all())


def test_result_and_done_are_one_transaction():
    @ERRAND.handler
    def handle(progress):
        def save():
            User.objects.create(username="result-half")
            raise KeyError("a bug")

        return save

    assert run(services.enqueue(ERRAND)).state == State.FAILED
    assert results() == []


@pytest.mark.parametrize(
    "trouble",
    [OperationalError("deadlock detected"), OSError(errno.ENOSPC, "full"), EndpointConnectionError(endpoint_url="")],
)
def test_job_that_meets_passing_trouble_is_tried_again_after_a_pause(trouble):
    job = errand(fail_with(trouble))
    run_waiting_jobs(Lane.QUICK, worker="test")
    assert Job.objects.values_list("state", "attempt").get() == (State.QUEUED, 1)

    errand().delete()  # The trouble is over.
    Job.objects.update(not_before=LONG_AGO)
    run_waiting_jobs(Lane.QUICK, worker="test")
    assert (run(job).state, results()) == (State.DONE, ["errand"])


def test_disk_that_stays_full_fails_the_job_by_name_and_a_lost_file_fails_it_at_once():
    job = errand(fail_with(OSError(errno.ENOSPC, "full")))
    assert {run(job).state for _ in PAUSES_S} == {State.QUEUED}
    assert run(job).error["code"] == "storage_full"
    assert run(errand(fail_with(FileNotFoundError(errno.ENOENT, "gone")))).state == State.FAILED


def test_setbacks_do_not_count_as_killing_the_worker():
    job = errand(fail_with(OperationalError("down")))
    for _ in range(services.MAX_INTERRUPTIONS):
        run(job)
    errand(fail_with(Killed())).delete()
    with pytest.raises(Killed):
        run(job)
    let_leases_end()
    assert Job.objects.get().state == State.QUEUED


def test_one_watcher_wakes_each_waiter_when_its_own_job_ends(monkeypatch):
    looks, look = [], waiting._unfinished
    monkeypatch.setattr(waiting, "_unfinished", lambda waiters: looks.append(len(waiters)) or look(waiters))
    jobs = [errand() for _ in range(8)]
    with ThreadPoolExecutor(len(jobs)) as pool:
        waits = [pool.submit(wait_for, job) for job in jobs]
        while len(jobs) not in looks:
            time.sleep(0.01)
        run(jobs[0])
        waits[0].result(timeout=5)
        assert not any(wait.done() for wait in waits[1:])
        run_waiting_jobs(Lane.QUICK, worker="test")
        for wait in waits:
            wait.result(timeout=5)


def test_bad_input_fails_with_its_cause_and_a_bug_keeps_its_details_in_the_log(caplog):
    assert run(errand(fail_with(InputError("too_quiet", "Too quiet.", level=3)))).error["params"] == {"level": 3}
    assert "secret" not in str(run(errand(fail_with(KeyError("secret")))).error)
    assert "secret" in caplog.text


def test_recording_that_is_cut_short_is_refused_at_once_though_ffmpeg_calls_it_an_io_error():
    job = run(errand(lambda _: decode(io.BytesIO(media.chrome_recording(1)[:72]), max_seconds=30)))
    assert (job.state, job.error["code"]) == (State.FAILED, "audio_truncated")


def test_owner_sees_progress_and_cancelling_stops_the_work(student, monkeypatch):
    monkeypatch.setattr("apps.jobs.running.PROGRESS_INTERVAL_S", 0)
    seen = []

    def compute(progress):
        progress(0.5)
        seen.append(student.post(f"/api/jobs/{job.pk}/cancel").json()["progress"])
        progress(0.6)
        seen.append("carried on")

    job = errand(compute, owner=student.user)
    assert (run(job).state, seen, results()) == (State.CANCELLED, [0.5], [])


def test_urgent_jobs_go_first_and_lanes_are_apart():
    errand(), errand(kind=JobKind("long", Lane.SLOW)), errand(kind=URGENT)
    run_waiting_jobs(Lane.QUICK, worker="test")
    assert results() == ["urgent", "errand"]


def test_job_is_announced_on_commit_and_again_if_the_queue_lost_it(announced):
    with transaction.atomic():
        job = errand()
        assert announced == []
    assert announced == [job.pk]
    errand()
    announced.clear()
    services.sweep()
    assert announced == [job.pk]  # One message sets a worker going, however long the queue.


def test_health_needs_a_worker(stranger):
    assert stranger.get("/api/health").status_code == 503
