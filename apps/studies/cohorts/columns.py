"""Whole columns of a query as arrays.

Python spends longer making a tuple of a row than the database spends finding it. So the database joins each column
into one text, which is parsed in one call: several times as fast over a school's takes.
"""

from typing import Any

import numpy as np
from django.db import models
from django.db.models import Aggregate, Func, QuerySet
from django.db.models.functions import Cast
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]


class Joined(Aggregate):
    """The values with commas between. It skips nulls, so give it none."""

    function = "GROUP_CONCAT"
    output_field = models.TextField()

    def as_postgresql(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRING_AGG((%(expressions)s)::text, ',')", **context)


class EpochSeconds(Func):
    """Rounded down. Django's own date functions call back into Python for each of SQLite's rows."""

    template = "FLOOR(DATE_PART('epoch', %(expressions)s))::bigint"
    output_field = models.BigIntegerField()

    def as_sqlite(self, compiler: Any, connection: Any, **context: Any) -> Any:
        return self.as_sql(compiler, connection, template="STRFTIME('%%%%s', %(expressions)s)", **context)


def whole(expression: Any, *, per_unit: float) -> Cast:
    """A fraction as a count of small parts, which is written and parsed much faster."""
    return Cast(expression * per_unit, models.BigIntegerField())


def read_texts(rows: QuerySet[Any], *expressions: Any) -> list[str]:
    """All in the same order of rows, which is no particular one."""
    joined = rows.aggregate(**{f"column_{number}": Joined(each) for number, each in enumerate(expressions)})
    return [text or "" for text in joined.values()]


def integers(text: str) -> Integers:
    return np.fromstring(text, np.int64, sep=",")


def read_integers(rows: QuerySet[Any], *expressions: Any) -> list[Integers]:
    return [integers(text) for text in read_texts(rows, *expressions)]


def paired(major: Integers, minor: Integers | int) -> Integers:
    """One key that sorts as the pair does. It holds an id, then an id or a time in seconds."""
    return (major << 32) + minor


def places(keys: Integers, sought: Integers) -> Integers:
    """Where each of `sought` is among the sorted `keys`, or -1."""
    found = np.searchsorted(keys, sought)
    return np.where(np.append(keys, -1)[found] == sought, found, -1)
