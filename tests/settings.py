"""The real settings, on a data folder and a database that cannot be anybody's own."""

import atexit
import os
import shutil
import tempfile

for name in ("REDIS_URL", "MUSED_URL", "MUSED_HOSTS", "MUSED_S3_BUCKET"):
    os.environ.pop(name, None)
os.environ["DATABASE_URL"] = os.environ.get("MUSED_TEST_DATABASE_URL", "")
os.environ["MUSED_DATA"] = tempfile.mkdtemp(prefix="mused-tests-")
atexit.register(shutil.rmtree, os.environ["MUSED_DATA"], ignore_errors=True)

from mused.settings import *  # noqa: E402, F403

PASSWORD_HASHERS = [
    "django.contrib.auth.hashers.MD5PasswordHasher",  # The real one is slow on purpose.
    "django.contrib.auth.hashers.PBKDF2PasswordHasher",  # for one-time passwords
]
REST_FRAMEWORK["TEST_REQUEST_DEFAULT_FORMAT"] = "json"  # noqa: F405
