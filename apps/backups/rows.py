"""A table's rows as plain values that either database takes back.

A JSON column travels as its text, which is quick, and keeps JSON's null apart from SQL's.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from django.db import DEFAULT_DB_ALIAS, connections, models
from django.db.models.functions import Cast

from apps.backups.database import Table, on_postgresql, quoted
from apps.backups.schemas import columns_of

BATCH = 200
"""Rows in memory at once. Few, since one may hold a whole score."""

# The escapes that PostgreSQL's JSON refuses, NUL and half a surrogate pair, after those that only look like them.
JSON_ESCAPE = re.compile(r"\\(?:(\\|u[dD][89abAB]..\\u[dD][c-fC-F]..)|u0000|u[dD][89a-fA-F]..)")


def read_rows(table: Table) -> Iterator[Sequence[Any]]:
    columns = columns_of(table)
    wanted = [
        Cast(each.attname, models.TextField()) if isinstance(each, models.JSONField) else each.attname
        for each in columns
    ]
    floats = [place for place, column in enumerate(columns) if isinstance(column, models.FloatField)]
    for row in map(list, table._base_manager.order_by().values_list(*wanted).iterator(BATCH)):
        for place in floats:
            if row[place] is not None and not math.isfinite(row[place]):
                row[place] = str(row[place])  # JSON has no number for it.
        yield row


def insert_rows(table: Table, rows: Iterable[Sequence[Any]]) -> int:
    """Returns how many texts had to be changed. Not `bulk_create`, which would stamp the rows with today's date."""
    columns, changed = columns_of(table), 0
    converters = [_converter(column) for column in columns]
    fitters = [(place, fit) for place, column in enumerate(columns) if on_postgresql() and (fit := _fitter(column))]

    def prepared(row: Sequence[Any]) -> list[Any]:
        nonlocal changed
        values = [None if value is None else convert(value) for convert, value in zip(converters, row, strict=True)]
        for place, fit in fitters:
            if (text := values[place]) and (fitted := fit(text)) != text:
                values[place], changed = fitted, changed + 1
        return values

    names, places = ", ".join(quoted(str(column.column)) for column in columns), ", ".join(["%s"] * len(columns))
    waiting = map(prepared, rows)
    with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
        while batch := list(islice(waiting, BATCH)):
            cursor.executemany(f"INSERT INTO {quoted(table._meta.db_table)} ({names}) VALUES ({places})", batch)
    return changed


def _converter(column: "models.Field[Any, Any]") -> Callable[[Any], Any]:
    if isinstance(column, models.ForeignKey):
        return _converter(column.target_field)
    if isinstance(column, models.JSONField | models.CharField | models.TextField):
        return str
    connection = connections[DEFAULT_DB_ALIAS]
    return lambda value: column.get_db_prep_save(column.to_python(value), connection)


def _fitter(column: "models.Field[Any, Any]") -> Callable[[str], str] | None:
    """SQLite keeps any text. One stray character in a title must not hold a school back from PostgreSQL."""
    if isinstance(column, models.JSONField):
        return lambda text: JSON_ESCAPE.sub(lambda found: found[0] if found[1] else r"\ufffd", text)
    if isinstance(column, models.CharField | models.TextField):
        limit = column.max_length if isinstance(column, models.CharField) else None
        return lambda text: text.replace("\0", "\N{REPLACEMENT CHARACTER}")[:limit]
    return None
