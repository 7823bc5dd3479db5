import time
from concurrent.futures import ThreadPoolExecutor

from django.db import connection, transaction

from apps.library.drafts import read_upload
from apps.library.services import add_file
from tests.tunes import jianpu


def add(name):
    ((_, file),) = read_upload(jianpu(name).encode(), f"{name}.jps")
    return add_file(file)


def test_two_imports_of_one_piece_take_turns():
    """On PostgreSQL, the second could hold the piece's id while the first held the revision, and each wait for ever."""

    def second_import():
        try:
            return add("london-bridge")
        finally:
            connection.close()

    with ThreadPoolExecutor(1) as pool:
        with transaction.atomic():
            add("ode-to-joy")
            second = pool.submit(second_import)
            time.sleep(0.3)
            first = add("london-bridge")
        assert (first.added, second.result().skipped) == (1, 1)
