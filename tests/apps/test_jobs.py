import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.db import connection, transaction
from django.utils import timezone

from apps.accounts.models import User
from apps.jobs import services
from apps.jobs.kinds import JobKind
from apps.jobs.models import Job, Lane, State
from apps.jobs.running import run_job
from apps.jobs.signals import job_queued
from apps.jobs.worker import run_waiting_jobs
from mused_engine.errors import InputError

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


def test_job_that_always_kills_its_worker_fails_visibly():
    job = errand(fail_with(Killed()))
    for _ in range(services.MAX_ATTEMPTS):
        with pytest.raises(Killed):
            run(job)
        let_leases_end()
    assert (run(job).state, run(job).error["code"]) == (State.FAILED, "job_interrupted")


def test_result_and_done_are_one_transaction():
    @ERRAND.handler
    def handle(progress):
        def save():
            User.objects.create(username="result-half")
            raise OSError("disk full")

        return save

    assert run(services.enqueue(ERRAND)).state == State.FAILED
    assert results() == []


def test_bad_input_fails_with_its_cause_and_a_bug_keeps_its_details_in_the_log(caplog):
    assert run(errand(fail_with(InputError("too_quiet", "Too quiet.", level=3)))).error["params"] == {"level": 3}
    assert "secret" not in str(run(errand(fail_with(KeyError("secret")))).error)
    assert "secret" in caplog.text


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
    services.sweep()
    assert announced == [job.pk]
    Job.objects.update(announced_at=LONG_AGO)
    services.sweep()
    assert announced == [job.pk, job.pk]


def test_health_needs_a_worker(stranger):
    assert stranger.get("/api/health").status_code == 503
