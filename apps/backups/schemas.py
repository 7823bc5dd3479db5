"""The database's shape in any version so far, known from the migrations that lead to it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any

from django.core.management.color import no_style
from django.db import connection, models
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from apps.backups import database
from apps.backups.database import Table
from apps.jobs.files import file_fields
from mused_engine.errors import InputError

MigrationKey = tuple[str, str]
"""An app and a name."""


@dataclass(frozen=True)
class Schema:
    migrations: frozenset[MigrationKey]

    @property
    def tables(self) -> dict[str, Table]:
        """Models as they were then, by the names of their tables."""
        return _tables(self.migrations)

    def has(self, table: Table) -> bool:
        return table._meta.db_table in self.tables

    def unknown_migration(self) -> str | None:
        """One that only a newer MusEd has."""
        return min((".".join(key) for key in self.migrations - latest_schema().migrations), default=None)


def latest_schema() -> Schema:
    return Schema(frozenset(_loader().graph.nodes))


def current_schema() -> Schema:
    schema = Schema(frozenset(MigrationRecorder(connection).applied_migrations()))
    if unknown := schema.unknown_migration():
        raise InputError(
            "database_too_new",
            f"A newer MusEd has upgraded this database (it has the migration {unknown}). Install that version again. "
            "To leave it, first run its `restore --replace --no-upgrade` on a backup from before the upgrade.",
            migration=unknown,
        )
    return schema


def migrate_to(schema: Schema) -> None:
    """Forwards, inside the caller's `schema_transaction`."""
    if current_schema() == schema:
        return
    executor = MigrationExecutor(connection, _settle)
    waiting = executor.migration_plan(executor.loader.graph.leaf_nodes())
    plan = [(step, backwards) for step, backwards in waiting if (step.app_label, step.name) in schema.migrations]
    executor.migrate([], plan)


def start_empty(schema: Schema) -> None:
    """Give the database this shape and no rows, inside the caller's `schema_transaction`."""
    if (current := current_schema()) != schema:
        for table in current.tables.values():
            database.drop(table)
        recorder = MigrationRecorder(connection)
        recorder.ensure_schema()
        recorder.flush()
        migrate_to(schema)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(schema.tables), reset_sequences=True))


def columns_of(table: Table) -> list["models.Field[Any, Any]"]:
    return sorted(table._meta.local_concrete_fields, key=lambda field: field.attname)


def stored_names(tables: Iterable[Table]) -> Iterator[str]:
    """The files that the tables' rows name."""
    for table in tables:
        if columns := file_fields(table):
            for row in table._base_manager.order_by().values_list(*columns).iterator():
                yield from filter(None, row)


def _settle(action: str, *_: object) -> None:
    """PostgreSQL alters no table while a check of rows that an earlier migration wrote is put off until the commit."""
    if action == "apply_success" and database.on_postgresql():
        connection.check_constraints()


@cache
def _loader() -> MigrationLoader:
    return MigrationLoader(None)


@cache
def _tables(migrations: frozenset[MigrationKey]) -> dict[str, Table]:
    apps = _loader().project_state(sorted(migrations)).apps
    return {table._meta.db_table: table for table in apps.get_models(include_auto_created=True)}
