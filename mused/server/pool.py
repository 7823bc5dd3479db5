from contextlib import AbstractContextManager, nullcontext
from datetime import timedelta

from django.db import connection

CHECK_INTERVAL = timedelta(seconds=2)


def checked_connections() -> AbstractContextManager[None]:
    """Replace PostgreSQL's dead connections in the background while the block runs.

    The pool pauses twice as long after each dead one that a request draws, and once it has given up reconnecting, those
    who already wait do not make it try again. Either way they would time out long after PostgreSQL is back.
    """
    from apps.jobs.periodic import every

    pool = getattr(connection, "pool", None)
    return every(CHECK_INTERVAL, pool.check) if pool else nullcontext()
