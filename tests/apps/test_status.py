import json
import shutil
from datetime import timedelta
from types import SimpleNamespace

import pytest
from click.testing import CliRunner
from django.utils import timezone
from django.utils.module_loading import autodiscover_modules

from apps.backups.models import Backup
from apps.exercises.models import Take
from apps.guzheng.models import Retraining
from apps.humming.services import REFRESH_INDEX
from apps.jobs import services as jobs
from apps.jobs.kinds import HANDLERS
from apps.jobs.models import Job, Lane, State, Worker
from apps.jobs.signals import chores_due
from apps.library.models import Piece
from apps.operations.failures import SCHOOL_WIDE
from apps.recordings.models import Recording
from mused.cli import main
from tests.apps.school import TUNE, practise, sung
from tests.apps.steps import import_files, run_jobs, stored_files, upload


def ago(**span):
    return timezone.now() - timedelta(**span)


@pytest.fixture
def status(administrator, monkeypatch):
    """Of a school where all is well."""
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**11))
    for lane in Lane.values:
        Worker.objects.create(name=f"{lane}-1", lane=lane, seen_at=ago(minutes=-5))
    Backup.objects.create(name="monday.zip", made_at=ago(days=1), size_bytes=9)
    return lambda: administrator.get("/api/status").json()


@pytest.fixture
def crashing(monkeypatch):
    """Every job crashes until this is undone."""
    autodiscover_modules("handlers")
    with monkeypatch.context() as broken:
        for kind in list(HANDLERS):
            broken.setitem(HANDLERS, kind, lambda *_, **__: 1 / 0)
        yield broken


def concerns(status):
    return [concern["code"] for concern in status()["concerns"]]


def retried(administrator, **which):
    return administrator.post("/api/status/retry", which).json()["queued"]


def test_all_is_well_with_workers_room_and_a_backup(status):
    Retraining.objects.create(instrument="piano", name="school-1", version="abc", in_use=True)
    shown = status()
    assert (shown["concerns"], shown["mode"], shown["last_backup"]["name"]) == ([], "embedded", "monday.zip")
    assert [lane["workers"] for lane in shown["lanes"]] == [["quick-1"], ["slow-1"]]
    assert shown["disk"]["database_bytes"] > 10**5
    assert [(model["name"], model["version"]) for model in shown["school_models"]] == [("piano/school-1", "abc")]
    assert {"fingering/guzheng", "search/judge"} < {model["name"] for model in shown["shipped_models"]}


def test_silent_worker_long_wait_and_full_disk_are_each_named(status, monkeypatch):
    Worker.objects.filter(lane=Lane.SLOW).update(seen_at=ago(minutes=1))
    for state, minutes in [(State.QUEUED, 10), (State.QUEUED, 1), (State.RUNNING, 20), (State.DONE, 30)]:
        Job.objects.create(kind="search", lane=Lane.QUICK, priority=0, state=state, created_at=ago(minutes=minutes))
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=10**8))
    assert concerns(status) == ["status_no_worker", "status_long_wait", "status_disk_low"]
    quick = status()["lanes"][0]
    assert (quick["waiting"], quick["running"], round(quick["oldest_wait_s"] / 60)) == (2, 1, 10)


def test_students_whose_room_is_running_out_are_counted(status, student, classmate, teacher):
    for owner, gigabytes in [(student, 12), (student, 7), (classmate, 16), (teacher, 36)]:
        Recording.objects.create(owner=owner.user, size_bytes=gigabytes * 2**30)
    assert [(each["code"], each["params"]) for each in status()["concerns"]] == [("status_quota_low", {"students": 1})]


def test_backup_that_is_old_or_lacks_the_files_is_warned_of(status):
    Backup.objects.update(made_at=ago(days=9))
    assert [concern["params"] for concern in status()["concerns"]] == [{"days": 9}]
    Backup.objects.update(made_at=ago(days=1), missing_files=40)
    assert [concern["params"] for concern in status()["concerns"]] == [{"files": 40}]
    Backup.objects.update(before_upgrade=True)
    assert concerns(status) == ["status_no_backup"]


def test_failed_take_is_listed_without_its_student_and_a_retry_assesses_it_once(
    status, administrator, student, assignment, crashing
):
    Job.objects.all().delete()
    take = practise(student, assignment)
    [failed] = status()["failed"]
    assert (failed["kind"], failed["cause"]["code"], failed["count"]) == ("assess_singing", "job_crashed", 1)
    assert concerns(status) == ["status_failed_jobs"]
    assert not [secret for secret in ("student", take["id"], assignment["title"]) if secret in json.dumps(failed)]
    crashing.undo()
    assert [retried(administrator), retried(administrator)] == [1, 0]
    run_jobs()
    assert Take.objects.get().auto_score > 80
    assert (Job.objects.get(take=take["id"]).attempt, status()["failed"], concerns(status)) == (2, [], [])


def test_failed_import_keeps_its_files_for_a_retry(administrator, teacher, crashing):
    import_files(teacher, {"study.jps": TUNE})
    crashing.undo()
    assert retried(administrator, kind="import_files", code="job_crashed") == 1
    run_jobs()
    assert ([piece.title for piece in Piece.objects.all()], stored_files()) == (["Study"], [])


def test_import_that_failed_long_ago_gives_up_its_files_and_says_so(status, administrator, teacher, crashing):
    import_files(teacher, {"study.jps": TUNE})
    crashing.undo()
    Job.objects.update(ended_at=ago(days=31))
    chores_due.send(Job)
    assert (stored_files(), concerns(status), retried(administrator)) == ([], [], 1)
    run_jobs()
    assert [failed["cause"]["code"] for failed in status()["failed"]] == ["import_files_gone"]


def test_refused_input_is_listed_but_is_no_concern(status, administrator, student):
    for _ in range(2):
        student.post("/api/transcriptions", {"file": upload("hum.wav", b"no sound")}, format="multipart")
    run_jobs()
    [failed] = status()["failed"]
    assert (failed["server_fault"], failed["count"], concerns(status), retried(administrator)) == (False, 2, [], 0)
    assert retried(administrator, code=failed["cause"]["code"]) == 2


def test_failure_that_a_later_job_or_a_deletion_has_overtaken_is_not_retried(status, administrator, student, crashing):
    transcript = student.post("/api/transcriptions", {"file": upload("hum.wav", sung())}, format="multipart").json()
    Job.objects.create(kind="analyse_track", lane=Lane.SLOW, priority=0)  # of a track that is no more
    jobs.enqueue(REFRESH_INDEX)
    run_jobs()
    assert {failed["kind"] for failed in status()["failed"]} == {"transcribe", "refresh_index"}
    student.delete(f"/api/transcriptions/{transcript['id']}")
    jobs.enqueue(REFRESH_INDEX)
    assert (status()["failed"], retried(administrator)) == ([], 0)


def test_every_kind_that_takes_no_row_is_known_to_be_school_wide():
    """Or its failures would never be listed."""
    autodiscover_modules("handlers")
    ours = {kind: handler for kind, handler in HANDLERS.items() if handler.__module__.startswith("apps.")}
    rowless = {
        kind for kind, handler in ours.items() if not any(name.endswith("_id") for name in handler.__annotations__)
    }
    assert rowless == set(SCHOOL_WIDE)


def test_old_jobs_are_forgotten_unless_a_row_points_to_them(teacher):
    import_files(teacher, {"study.jps": TUNE})
    run_jobs()
    Job.objects.update(ended_at=ago(days=31))
    assert Job.objects.count() == 2
    chores_due.send(Job)
    assert [job.kind for job in Job.objects.all()] == ["import_files"]


def test_command_prints_what_the_page_shows_and_retries(status, crashing, monkeypatch):
    monkeypatch.setattr("mused.startup.prepare", lambda: None)
    jobs.enqueue(REFRESH_INDEX)
    run_jobs()
    assert json.loads(CliRunner().invoke(main, ["status", "--json"]).stdout)["failed"] == status()["failed"]
    assert "refresh_index" in CliRunner().invoke(main, ["status"]).stdout
    assert CliRunner().invoke(main, ["status", "--retry"]).stdout.startswith("All is well.")
