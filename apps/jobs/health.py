"""Whether MusEd can work, for a monitor that will not wait."""

from django.db import DatabaseError, connection
from psycopg_pool import PoolTimeout

from apps.core.errors import ApiError
from apps.jobs.models import Lane
from apps.jobs.selectors import lanes_with_workers

PATIENCE_S = 2
"""Other requests wait half a minute for PostgreSQL, to outlast a restart."""


def check_health() -> None:
    try:
        _check_pool()
        unstaffed = set(Lane.values) - lanes_with_workers()
    except (DatabaseError, PoolTimeout) as error:
        raise ApiError("no_database", "The database does not answer.", 503) from error
    if unstaffed:
        raise ApiError("no_worker", f"No worker is ready in the {min(unstaffed)} lane.", 503)


def _check_pool() -> None:
    if pool := getattr(connection, "pool", None):
        pool.open()
        pool.putconn(pool.getconn(timeout=PATIENCE_S))
