import errno
import io
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from unittest import mock

import pytest
from botocore.exceptions import EndpointConnectionError
from django.core.files.base import ContentFile
from django.core.files.storage import FileSystemStorage, default_storage
from django.core.management import call_command
from django.db import connection
from django.db.models import JSONField, Value
from django.utils import timezone
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from apps.accounts.models import User
from apps.backups import restoring
from apps.backups.archive import ArchiveWriter, checked_archive
from apps.backups.selectors import last_backup
from apps.humming.index_cache import IndexCache
from apps.jobs.files import write_files
from apps.jobs.models import Job, LooseFile, State, Worker
from apps.jobs.scratch import own_scratch_folder
from apps.jobs.services import sweep
from apps.library.editing import create_piece
from apps.library.models import Piece
from apps.recordings.models import Document
from mused_engine.errors import InputError
from tests.apps.backup_steps import everything, files_in_storage, members, mused, refusal, rewritten
from tests.apps.school import TUNE


@pytest.fixture(autouse=True)
def data_folder(settings, tmp_path):
    settings.DATA_DIR = tmp_path


@pytest.fixture
def path(tmp_path):
    return tmp_path / "学校 backup.zip"


@pytest.fixture
def words(teacher):
    return document(teacher.user, "words")


@pytest.fixture
def saved(words, path):
    mused("backup", path)
    return path


def document(owner, name):
    return Document.objects.create(owner=owner, file=default_storage.save(f"documents/{name}", ContentFile(name)))


def job(**fields):
    return Job.objects.create(kind="any", lane="quick", priority=0, **fields)


def start_afresh():
    call_command("flush", interactive=False, verbosity=0)
    shutil.rmtree(default_storage.location)


def on_another_connection(action):
    def act():
        with closing(connection):
            action()

    with ThreadPoolExecutor() as pool:
        pool.submit(act).result()


def test_every_row_and_file_comes_back_exactly(assignment, words, path):
    job(arguments={"a": [1.5, None, "\\u0000 🎵\n"]}, error=Value(None, JSONField()), progress=float("inf"))
    job(arguments=7, created_at=datetime(2026, 3, 1, 23, 59, 59, 999_999, UTC))
    User.objects.update(name="%s '\"\\ \r\n\u2028 𠮷")
    before, made = everything(), mused("backup", path)
    start_afresh()

    restored = mused("restore", path)
    assert everything() == before
    assert Job.objects.filter(error=None).count() == 1  # JSON's null, which is not SQL's
    assert (restored["made_at"], restored["files"], restored["replaced"]) == (made["made_at"], 1, None)


def test_the_id_of_a_deleted_row_is_not_given_out_again(words, path):
    gone = User.objects.create(username="gone").pk
    User.objects.filter(pk=gone).delete()
    mused("backup", path)
    start_afresh()
    mused("restore", path)
    assert User.objects.create(username="new").pk == gone + 1


def test_text_that_only_sqlite_can_hold_is_mended_for_postgresql(saved):
    def add_odd_text(contents, _):
        users = "tables/accounts_user.jsonl"
        contents[users] = contents[users].replace(b'"teacher"]', b'"a\\u0000' + 200 * b"b" + b'"]')
        jobs = "tables/jobs_job.jsonl"
        contents[jobs] = contents[jobs].replace(b"ODD", rb"\\u0000 \\ud83c \\ud83c\\udfb5")

    job(arguments=["ODD"])
    mused("backup", saved, "--overwrite")
    warnings = mused("restore", rewritten(saved, add_odd_text), "--replace")["warnings"]
    found = User.objects.get().username, Job.objects.get().arguments, [each["params"] for each in warnings]
    assert (
        found
        == {
            "sqlite": ("a\0" + 200 * "b", ["\0 \ud83c 🎵"], []),
            "postgresql": ("a\ufffd" + 148 * "b", ["\ufffd \ufffd 🎵"], [{"count": 2}]),
        }[connection.vendor]
    )


def test_a_backup_is_private_is_noted_and_holds_no_way_in(teacher, saved, settings):
    assert sys.platform == "win32" or saved.stat().st_mode & 0o777 == 0o600
    assert (last_backup().name, last_backup().size_bytes) == (saved.name, saved.stat().st_size)
    for secret in (teacher.session.session_key, settings.SECRET_KEY):
        assert secret.encode() not in b"".join(members(saved).values())


def test_a_backup_replaces_a_file_only_when_asked_and_once_it_is_whole(saved, monkeypatch):
    def disk_full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    first = saved.read_bytes()
    assert refusal("backup", saved) == "backup_exists"
    monkeypatch.setattr(ArchiveWriter, "add_manifest", disk_full)
    assert "No space left" in mused("backup", saved, "--overwrite")["error"]["message"]
    assert [each.read_bytes() for each in saved.parent.glob("*.zip*")] == [first]


def test_files_that_come_and_go_during_a_backup_match_its_rows(teacher, words, path, monkeypatch):
    document(teacher.user, "first")
    successors, usual = {"documents/first": "second", "documents/second": "third"}, FileSystemStorage._open

    def open_too_late(storage, name, mode):
        if successor := successors.pop(name, None):
            on_another_connection(lambda: (Document.objects.get(file=name).delete(), document(teacher.user, successor)))
        return usual(storage, name, mode)

    monkeypatch.setattr(FileSystemStorage, "_open", open_too_late)
    assert mused("backup", path)["missing_files"] == []
    before = everything()
    start_afresh()
    mused("restore", path)
    assert everything() == before
    assert files_in_storage() == {"documents/words": b"words", "documents/third": b"third"}


def test_rows_are_of_one_moment_and_writers_do_not_wait(teacher, words, path, monkeypatch):
    def add_rows_too_late(*arguments):
        monkeypatch.undo()
        on_another_connection(lambda: (words.delete(), document(User.objects.create(username="late"), "late")))
        return ArchiveWriter.add_rows(*arguments)

    before = everything()
    monkeypatch.setattr(ArchiveWriter, "add_rows", add_rows_too_late)
    mused("backup", path)
    assert mused("restore", path, "--replace")["missing_files"] == []
    assert everything() == before


def test_a_lost_file_is_reported_and_stops_nothing(words, path):
    default_storage.delete(words.file.name)
    made = mused("backup", path)
    assert last_backup().missing_files == 1
    for result in (made, mused("restore", path, "--replace")):
        assert (result["missing_files"], result["warnings"][0]["code"]) == (["documents/words"], "files_missing")


def test_a_job_that_was_running_is_queued_again(words, path):
    job(state=State.RUNNING, attempt=1, worker="old", lease_ends_at=timezone.now())
    Worker.objects.create(name="old", lane="quick", seen_at=timezone.now())
    mused("backup", path)
    start_afresh()
    mused("restore", path)
    assert not Worker.objects.exists()
    sweep()
    assert Job.objects.get().state == State.QUEUED


def test_the_sweeper_deletes_no_file_because_of_a_restore(teacher, words, path):
    [on_its_way] = write_files("documents/new", io.BytesIO(b"new"))
    mused("backup", path)
    assert on_its_way.encode() not in b"".join(members(path).values())
    Document.objects.update(file="")
    LooseFile.objects.create(name=words.file.name)  # as when a process dies between a row and its file

    mused("restore", path, "--replace")
    sweep()
    assert (files_in_storage(), LooseFile.objects.count()) == ({"documents/words": b"words"}, 0)


def test_a_warm_search_index_follows_a_restore(teacher, path):
    piece, cache = create_piece(TUNE, owner=teacher.user, shared=True), IndexCache()
    mused("backup", path)
    Piece.objects.all().delete()
    other = create_piece(TUNE.replace("6 5", "2 6"), owner=teacher.user, shared=True)
    assert cache.visible_to(None).keys.tolist() == [other.melody_key]
    mused("restore", path, "--replace")
    assert cache.visible_to(None).keys.tolist() == [piece.melody_key]


def test_a_school_is_replaced_only_when_asked_stopped_and_backed_up(teacher, saved):
    old = everything()
    document(teacher.user, "later")
    Worker.objects.create(name="busy", lane="quick", seen_at=timezone.now())
    new = everything()
    assert refusal("restore", saved) == "restore_over_school"
    assert refusal("restore", saved, "--replace") == "restore_while_running"
    assert everything() == new

    Worker.objects.update(seen_at=timezone.now() - timedelta(minutes=1))
    with own_scratch_folder():  # as under `serve --no-workers`
        assert refusal("restore", saved, "--replace") == "restore_while_running"
    kept = mused("restore", saved, "--replace")["replaced"]
    assert everything() == old
    start_afresh()
    mused("restore", kept)
    assert everything() == new


@pytest.mark.parametrize(("collection", "status"), [("starter", "ok"), ("", "error")])
def test_starter_pieces_are_no_school_but_added_ones_are(saved, collection, status):
    start_afresh()
    Piece.objects.create(slug="tune", collection=collection, duration_s=1, melody_key=1)
    assert mused("restore", saved)["status"] == status


def test_a_restore_mends_a_file_that_has_rotted(words, saved):
    default_storage.save(words.file.name, ContentFile("wordz"))
    mused("restore", saved, "--replace")
    assert files_in_storage() == {"documents/words": b"words"}


def test_a_restore_that_fails_at_the_end_leaves_the_school_as_it_was(teacher, words, saved):
    words.delete()
    document(teacher.user, "later")
    before = everything()
    ownerless = rewritten(saved, lambda contents, _: contents.update({"tables/accounts_user.jsonl": b""}))
    assert refusal("restore", ownerless, "--replace") == "backup_row_refused"
    assert everything() == before


def test_the_sweeper_clears_up_after_a_restore_killed_before_or_after_its_commit(teacher, words, saved, monkeypatch):
    words.delete()
    document(teacher.user, "later")
    monkeypatch.setattr(restoring, "_discard", lambda _: None)
    with mock.patch.object(restoring, "_load", sys.exit), pytest.raises(SystemExit):
        restoring.restore(saved, replace=True)
    sweep()
    assert len(files_in_storage()) == 2  # The sweeper cannot tell it from one that is still copying.
    LooseFile.objects.update(claim_by=timezone.now() - timedelta(seconds=1))
    sweep()
    assert list(files_in_storage()) == ["documents/later"]

    restoring.restore(saved, replace=True)
    sweep()
    assert list(files_in_storage()) == ["documents/words"]


def test_a_bucket_that_fails_midway_is_named(saved, monkeypatch):
    def unreachable(*_):
        raise EndpointConnectionError(endpoint_url="https://s3.school.example")

    monkeypatch.setattr(FileSystemStorage, "_open", unreachable)
    assert refusal("backup", saved, "--overwrite") == refusal("restore", saved, "--replace") == "bucket_failed"


def test_a_backup_of_an_empty_school_says_where_it_looked(path):
    assert [warning["code"] for warning in mused("backup", path)["warnings"]] == ["backup_of_nothing"]


def renamed_in_row(contents, name):
    table = "tables/recordings_document.jsonl"
    contents[table] = contents[table].replace(b"documents/words", name)


def test_an_unusable_archive_is_refused_before_anything_changes(saved, tmp_path):
    before = everything()
    for code, change in (
        ("backup_too_new", lambda _, manifest: manifest.update(format=2, tables=None)),
        ("backup_too_new", lambda _, manifest: manifest["migrations"].append(["jobs", "9999_later"])),
        ("backup_damaged", lambda contents, _: contents.pop("files/documents/words")),
        ("backup_damaged", lambda contents, _: contents.pop("tables/jobs_job.jsonl")),
        ("backup_unsafe", lambda contents, _: contents.update({"../secret-key": b""})),
        ("backup_unsafe", lambda contents, _: renamed_in_row(contents, b"../secret-key")),
        ("backup_unsafe", lambda contents, _: renamed_in_row(contents, b"/secret-key")),
    ):
        assert refusal("restore", rewritten(saved, change), "--replace") == code
    assert everything() == before
    assert not (tmp_path / "backups").exists()


@settings(max_examples=15, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(share=st.floats(0, 0.9999), flipped=st.integers(1, 255), cut=st.booleans())
def test_a_changed_byte_or_a_lost_end_is_noticed_or_harmless(saved, share, flipped, cut):
    data, damaged = bytearray(saved.read_bytes()), saved.with_name("damaged.zip")
    place = int(share * len(data))
    data[place] ^= flipped
    damaged.write_bytes(data[:place] if cut else data)
    try:
        with checked_archive(damaged):
            outcome = members(damaged) == members(saved)
    except InputError as error:
        outcome = error.notice.code
    assert outcome in ("backup_damaged", True)
