import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta

from django.db import connection

logger = logging.getLogger(__name__)


@contextmanager
def every(interval: timedelta, chore: Callable[[], object]) -> Iterator[None]:
    """Do a chore in the background while the block runs. A failure, such as a database restart, only skips a turn."""
    stopped = threading.Event()

    def repeat() -> None:
        while not stopped.wait(interval.total_seconds()):
            try:
                chore()
            except Exception:
                logger.exception("A background chore failed, and will be tried again.")
            finally:
                connection.close()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stopped.set()
        thread.join()
