import shutil

import pytest
from django.core.cache import cache
from django.db.models.signals import post_migrate
from rest_framework.test import APIClient

from apps.accounts.services import create_user
from tests.apps.school import assign, classroom_of
from tests.live_server import PASSWORD

# Django would make its permissions again after every test, which is most of a quick one's time. MusEd has roles.
post_migrate.disconnect(dispatch_uid="django.contrib.auth.management.create_permissions")


@pytest.fixture(autouse=True)
def school(transactional_db, settings):
    """An empty school with real commits, since jobs and file deletions happen on commit."""
    yield
    cache.clear()
    shutil.rmtree(settings.MEDIA_ROOT, ignore_errors=True)


@pytest.fixture
def log_in():
    """Makes a user, and gives a client that is logged in as its `.user`."""

    def make(username, role):
        client = APIClient()
        client.user = create_user(username=username, role=role, password=PASSWORD)
        client.force_login(client.user, "django.contrib.auth.backends.ModelBackend")
        return client

    return make


@pytest.fixture
def stranger():
    return APIClient()


@pytest.fixture
def student(log_in):
    return log_in("student", "student")


@pytest.fixture
def classmate(log_in):
    return log_in("classmate", "student")


@pytest.fixture
def teacher(log_in):
    return log_in("teacher", "teacher")


@pytest.fixture
def other_teacher(log_in):
    return log_in("other-teacher", "teacher")


@pytest.fixture
def administrator(log_in):
    return log_in("head", "administrator")


@pytest.fixture
def classroom(teacher, student, classmate):
    return classroom_of(teacher, student, classmate)


@pytest.fixture
def assignment(teacher, classroom):
    return assign(teacher, classroom).json()
