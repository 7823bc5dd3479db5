"""The schools that released versions left in tests/old_schools. Every later version must open them all."""

import sqlite3
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from asgiref.sync import async_to_sync
from django.db import connection, connections
from django.db.migrations.recorder import MigrationRecorder
from django.db.utils import ConnectionHandler
from rest_framework.test import APIClient

from apps.accounts.models import User
from apps.backups.database import ADVISORY_LOCK, schema_lock
from apps.backups.schemas import current_schema, latest_schema
from apps.backups.selectors import last_backup
from apps.dance.models import Classifier
from apps.guzheng.models import FingeringDraft
from apps.recordings.models import Document
from mused.startup import prepare
from tests.apps.backup_steps import files_in_storage, members, mused, refusal
from tests.live_server import ROOT

SCHOOLS = ROOT / "tests/old_schools"
VERSIONS = sorted(path.stem for path in SCHOOLS.glob("*.zip"))


@pytest.fixture
def unpacked(school, settings, tmp_path):
    """Makes a version's data folder the one in use, whatever database the other tests have."""
    usual = connections["default"]
    own = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": tmp_path / "mused.sqlite3"}})
    connections["default"] = own["default"]
    settings.DATA_DIR, settings.MEDIA_ROOT, settings.CACHE_DIR = tmp_path, tmp_path / "files", tmp_path / "cache"

    def unpack(version=VERSIONS[0]):
        with tarfile.open(SCHOOLS / f"{version}.tar.xz") as packed:
            packed.extraction_filter = getattr(tarfile, "data_filter", None)  # It came in Python 3.11.4.
            packed.extractall(tmp_path)
        return tmp_path

    yield unpack
    own.close_all()
    connections["default"] = usual


def stored_in(folder):
    """The columns and the number of rows of each table, as the version that made it would find them."""
    with closing(sqlite3.connect(folder / "mused.sqlite3")) as database:
        names = [name for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        tables = {name: database.execute(f"SELECT * FROM {name}") for name in names if name != "sqlite_sequence"}
        return {name: ({each[0] for each in rows.description}, len(rows.fetchall())) for name, rows in tables.items()}


def check_through_the_api():
    teacher = APIClient()
    teacher.force_login(User.objects.get(username="demo-teacher"), "django.contrib.auth.backends.ModelBackend")

    def get(path):
        return teacher.get(f"/api/{path}").json()

    def download(url):
        return async_to_sync(joined)(teacher.get(url).streaming_content)

    assert (get("classes/1")["name"], get("classes/1")["student_count"]) == ("旧班级 Old class", 2)
    sung, played = (get(f"work/{each['id']}") for each in sorted(get("work")["results"], key=lambda w: w["assignment"]))
    assert (sung["student"]["username"], sung["mark"], played["mark"]) == ("demo-student", 77.5, None)
    assert [comment["text"] for comment in sung["comments"]] == ["第二个音偏高 🎵"]
    verdicts = [[note["verdict"] for note in work["takes"][0]["assessment"]["notes"]] for work in (sung, played)]
    assert verdicts == [["correct", "wrong_pitch", "correct", "correct", "correct"], 5 * ["correct"]]
    assert download(sung["takes"][0]["recording"]["url"])[4:8] == b"ftyp"
    assert download(f"/api/documents/{Document.objects.get().pk}/file") == b"%PDF-1.4\nla la la\n%%EOF"

    draft = get(f"fingerings/{FingeringDraft.objects.get().pk}")
    assert get(f"pieces/{draft['piece']}")["title"] == "小调 Little tune"
    assert b"1 3 | 5/ 6/ 5" in teacher.get(f"/api/versions/{draft['version']}/file/jps").content
    assert [note["tones"][0]["string"] for note in draft["view"]["fingering"]["notes"]] == [11, 9, 8, 7, 8]

    track = get(f"tracks/{get('tracks')['results'][0]['id']}")
    assert (track["title"], track["tempo_bpm"], track["key"]) == ("秧歌 Yangge", 160, "G major")
    assert [tag["name"] for tag in get("tracks")["results"][0]["tags"]] == ["High"]
    [vocabulary] = [each for each in get("vocabularies") if each["name"] == "Register"]
    assert {label["name"] for label in vocabulary["labels"]} == {"High", "Low"}
    assert Classifier.objects.get(method="linear").weights.size > 0

    counts = get("studies/1/tracking")["flow"]["counts"]
    assert (counts["invited"], counts["withdrawn"], counts["analysed"]) == (24, 1, 21)
    assert (get("studies/1")["phase"], get("surveys")["results"][0]["answers"]) == ("ended", 28)


async def joined(pieces):
    return b"".join([piece async for piece in pieces])


@pytest.mark.parametrize("version", VERSIONS)
def test_a_data_folder_is_backed_up_and_upgraded(unpacked, version):
    backups, was = unpacked(version) / "backups", current_schema()
    backups.mkdir()
    older = [backups / f"before-upgrade-200{year}.zip" for year in range(4)]
    for path in (*older, backups / "before-upgrade-2004.zip.x.partial", backups / "mine.zip"):
        path.touch()

    prepare()
    check_through_the_api()
    if was != latest_schema():
        assert last_backup().before_upgrade
        assert set(backups.iterdir()) == {*older[2:], backups / last_backup().name, backups / "mine.zip"}
        assert not any(name.startswith("files/") for name in members(backups / last_backup().name))


@pytest.mark.parametrize("version", VERSIONS)
def test_an_archive_is_restored_and_upgraded(settings, tmp_path, version):
    settings.DATA_DIR = tmp_path
    assert mused("restore", SCHOOLS / f"{version}.zip")["missing_files"] == []
    assert current_schema() == latest_schema()
    check_through_the_api()


def test_the_backup_from_before_an_upgrade_leads_back(unpacked):
    folder = unpacked()
    before = stored_in(folder), files_in_storage()
    prepare()
    later = Document.objects.create(owner=User.objects.create(username="later"), file="later")
    (folder / "files/later").write_bytes(b"since the upgrade")

    result = mused("restore", folder / "backups" / last_backup().name, "--replace", "--no-upgrade")
    assert (stored_in(folder), files_in_storage()) == before
    assert [name for name in members(result["replaced"]) if name.startswith("files/")] == [f"files/{later.file.name}"]


def test_nothing_is_migrated_without_a_backup(unpacked):
    folder = unpacked()
    before = stored_in(folder)
    (folder / "backups").write_text("in the way")
    with pytest.raises(SystemExit, match=r"not upgraded.*then start again"):
        prepare()
    assert stored_in(folder) == before


def test_an_upgrade_that_fails_half_way_leaves_the_old_database(unpacked, monkeypatch):
    def record_until_failing(recorder, *migration):
        monkeypatch.setattr(MigrationRecorder, "record_applied", lambda *_: 1 / 0)
        usual(recorder, *migration)

    folder, usual = unpacked(), MigrationRecorder.record_applied
    before = stored_in(folder)
    monkeypatch.setattr(MigrationRecorder, "record_applied", record_until_failing)
    with pytest.raises(SystemExit, match="is as it was"):
        prepare()
    assert (stored_in(folder), list((folder / "backups").iterdir())) == (before, [])


def test_a_database_that_a_newer_version_migrated_is_left_alone(unpacked):
    folder = unpacked()
    MigrationRecorder(connection).record_applied("jobs", "9999_later")
    with pytest.raises(SystemExit, match=r"newer MusEd.*jobs\.9999_later"):
        prepare()
    assert refusal("restore", SCHOOLS / f"{VERSIONS[0]}.zip", "--replace") == "database_too_new"
    assert not (folder / "backups").exists()


@pytest.mark.skipif(connection.vendor != "postgresql", reason="Only PostgreSQL is shared between machines.")
def test_another_machine_waits_while_this_one_migrates():
    def is_free():
        with closing(connection), connection.cursor() as cursor:
            cursor.execute("SELECT pg_try_advisory_xact_lock(%s)", [ADVISORY_LOCK])
            return cursor.fetchone()[0]

    with ThreadPoolExecutor() as other:
        with schema_lock():
            assert not other.submit(is_free).result()
        assert other.submit(is_free).result()
