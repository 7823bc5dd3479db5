import io
from datetime import timedelta
from pathlib import Path

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import OperationalError, connection, transaction
from django.utils import timezone

from apps.jobs.files import new_files, write_files
from apps.jobs.models import LooseFile
from apps.jobs.services import sweep
from apps.recordings.models import Recording
from apps.recordings.services import keep_playable_copy, new_recording
from tests.apps.steps import stored_files


@pytest.fixture
def record(student):
    def make():
        with new_recording(ContentFile(b"sound"), owner=student.user) as recording:
            recording.save()
        return recording

    return make


def an_hour_later():
    LooseFile.objects.exclude(claim_by=None).update(claim_by=timezone.now() - timedelta(seconds=1))
    sweep()


def test_file_whose_writer_died_goes_once_its_time_is_up(record):
    kept = record()
    write_files("recordings/orphan", io.BytesIO(b"sound"))
    sweep()
    assert len(stored_files()) == 2
    an_hour_later()
    assert ([str(path) for path in stored_files()], LooseFile.objects.count()) == ([kept.original.path], 0)


def test_sweeper_leaves_files_that_the_database_never_heard_of():
    default_storage.save("recordings/of-another-database", ContentFile(b"sound"))
    an_hour_later()
    assert len(stored_files()) == 1


def test_sweeper_finishes_a_deletion_that_was_cut_short(record, monkeypatch):
    recording = record()
    with monkeypatch.context() as killed:
        killed.setattr(transaction, "on_commit", lambda *_, **__: None)
        recording.delete()
    assert len(stored_files()) == 1
    sweep()
    assert stored_files() == []


def test_deletion_that_rolls_back_keeps_the_file(record):
    recording = record()
    with transaction.atomic():
        recording.delete()
        transaction.set_rollback(True)
    an_hour_later()
    assert Path(Recording.objects.get().original.path).read_bytes() == b"sound"


def test_copy_added_after_the_row_was_read_goes_with_it(record):
    stale = record()
    keep_playable_copy(Recording.objects.get(), b"copy", content_type="audio/mp4", duration_s=1)
    stale.delete()
    assert stored_files() == []


def test_commit_whose_answer_was_lost_keeps_its_file(student, monkeypatch):
    commit = connection.commit

    def lose_the_answer():
        commit()
        monkeypatch.undo()
        raise OperationalError("server closed the connection")

    with pytest.raises(OperationalError), new_recording(ContentFile(b"sound"), owner=student.user) as recording:
        recording.save(), monkeypatch.setattr(connection, "commit", lose_the_answer)
    an_hour_later()
    assert Path(Recording.objects.get().original.path).read_bytes() == b"sound"


def test_writer_that_the_sweeper_gave_up_on_makes_no_row_and_leaves_no_file(monkeypatch):
    save = default_storage.save
    monkeypatch.setattr(default_storage, "save", lambda *args: (an_hour_later(), save(*args)))
    with pytest.raises(TimeoutError), new_files("recordings/late", io.BytesIO(b"sound")):
        pytest.fail("The block must not run.")
    assert stored_files() == []
