"""What SQLite and PostgreSQL each do in their own way, where Django has no word for it."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.db import connection, models, transaction
from filelock import FileLock

ADVISORY_LOCK = int.from_bytes(b"MusEd")

Table = type[models.Model]


def on_postgresql() -> bool:
    return connection.vendor == "postgresql"


def quoted(name: str) -> str:
    return connection.ops.quote_name(name)


@contextmanager
def schema_lock() -> Iterator[None]:
    """Lets one process at a time migrate or restore, even where several machines share the database."""
    with FileLock(settings.DATA_DIR / "prepare.lock"):
        if not on_postgresql():
            yield
            return
        _execute("SELECT pg_advisory_lock(%s)", ADVISORY_LOCK)
        try:
            yield
        finally:
            _execute("SELECT pg_advisory_unlock(%s)", ADVISORY_LOCK)


@contextmanager
def schema_transaction() -> Iterator[None]:
    """A transaction that may hold migrations. SQLite lets them stop checking foreign keys only before it begins."""
    with connection.constraint_checks_disabled(), transaction.atomic():
        yield


@contextmanager
def snapshot(tables: list[Table]) -> Iterator[None]:
    """Reads in the block see one moment, and keep no writer waiting. `atomic` would take SQLite's write lock."""
    _execute("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY" if on_postgresql() else "BEGIN DEFERRED")
    try:
        if on_postgresql():  # A table that a migration rewrote meanwhile would look empty.
            _execute(f"LOCK {', '.join(quoted(table._meta.db_table) for table in tables)} IN ACCESS SHARE MODE")
        yield
    finally:
        _execute("ROLLBACK")


def drop(table: Table) -> None:
    _execute(f"DROP TABLE {quoted(table._meta.db_table)}{' CASCADE' if on_postgresql() else ''}")


def last_id(table: Table) -> int:
    """The highest id ever given out. Were a deleted row's id used again, an old link would lead to a stranger's."""
    if (field := table._meta.auto_field) is None:
        return 0
    if on_postgresql():
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(%s, %s))"
        counted = _execute(query, quoted(table._meta.db_table), field.column)
    else:
        counted = _execute("SELECT seq FROM sqlite_sequence WHERE name = %s", table._meta.db_table)
    return max(counted or 0, table._base_manager.aggregate(highest=models.Max("pk"))["highest"] or 0)


def count_on_from(table: Table, last: int) -> None:
    if (field := table._meta.auto_field) is None or not last:
        return
    if on_postgresql():
        _execute("SELECT setval(pg_get_serial_sequence(%s, %s), %s)", quoted(table._meta.db_table), field.column, last)
    else:
        _execute("DELETE FROM sqlite_sequence WHERE name = %s", table._meta.db_table)
        _execute("INSERT INTO sqlite_sequence (name, seq) VALUES (%s, %s)", table._meta.db_table, last)


def _execute(sql: str, *parameters: str | int | None) -> int | None:
    with connection.cursor() as cursor:
        cursor.execute(sql, parameters)
        row = cursor.fetchone() if cursor.description else None
    return row[0] if row else None
