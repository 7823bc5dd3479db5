"""Rows that a released version stored, carried through the migrations."""

import pytest
from django.core.files.base import ContentFile
from django.core.files.storage import default_storage
from django.db import connections
from django.db.migrations.executor import MigrationExecutor
from django.db.utils import ConnectionHandler


@pytest.fixture
def migrate(django_db_blocker):
    """Takes an empty database of its own forward, and gives the models of that moment."""
    usual = connections["default"]
    own = ConnectionHandler({"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"}})["default"]
    connections["default"] = own
    with django_db_blocker.unblock():
        yield lambda *target: MigrationExecutor(own).migrate([target]).apps
        own.connection.close()
    connections["default"] = usual


def test_feedback_that_a_teacher_withheld_stays_withheld_in_every_subject(migrate):
    released = migrate("exercises", "0001_initial")
    for username, withheld in {"without": True, "with": False}.items():
        student = released.get_model("accounts", "User").objects.create(username=username, role="student")
        released.get_model("exercises", "FeedbackPolicy").objects.create(student=student, withheld=withheld)

    policies = migrate("exercises", "0003_policies_by_subject").get_model("exercises", "FeedbackPolicy").objects
    assert sorted(policies.values_list("student__username", "subject", "withheld", "by_study")) == [
        ("without", subject, True, False) for subject in ("dance", "guzheng", "singing")
    ]


def test_school_in_use_gets_no_quota(migrate):
    migrate("accounts", "0001_initial").get_model("accounts", "User").objects.create(username="student")
    school = migrate("accounts", "0002_storage").get_model("accounts", "School").objects.get()
    assert (school.student_quota_bytes, school.retention_days) == (None, None)


def test_stored_recordings_are_measured_even_if_a_file_is_lost(migrate):
    released = migrate("recordings", "0002_lesson_purpose")
    owner = released.get_model("accounts", "User").objects.create(username="student")
    original, playable = (default_storage.save(f"old-{size}", ContentFile(bytes(size))) for size in (300, 20))
    released.get_model("recordings", "Recording").objects.create(
        owner=owner, original=original, playable=playable, video="lost"
    )
    assert migrate("recordings", "0003_storage").get_model("recordings", "Recording").objects.get().size_bytes == 320
