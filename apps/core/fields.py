"""Carrying the engine's structs, ids and times through the database and through serializers."""

from datetime import datetime
from typing import Any

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from mused_engine.errors import InputError, Notice

FIRST_YEAR, LAST_YEAR = 1980, 2999
"""Any other year is a slip of the hand. Earlier ones have offsets with seconds, which browsers cannot read, and the
calendar's last overflows when the time zone changes."""


class StructEncoder(DjangoJSONEncoder):
    """Lets a JSONField be given structs. They come back as dicts."""

    def default(self, o: Any) -> Any:
        return msgspec.to_builtins(o)


@extend_schema_field(Notice)  # type: ignore[arg-type]
class NoticeField(serializers.ReadOnlyField):
    pass


def struct_field(struct: type[msgspec.Struct], **options: Any) -> serializers.ReadOnlyField:
    """For a value that is such a struct, or was stored from one."""

    @extend_schema_field(struct)  # type: ignore[arg-type]
    class StructField(serializers.ReadOnlyField):
        pass

    return StructField(**options)


def id_field(**options: Any) -> serializers.IntegerField:
    """SQLite raises an error when asked for a foreign key of more than 64 bits."""
    return serializers.IntegerField(min_value=1, max_value=2**63 - 1, **options)


class MomentField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        if not FIRST_YEAR <= value.year <= LAST_YEAR:
            message = f"The year {value.year} is not between {FIRST_YEAR} and {LAST_YEAR}."
            raise InputError("year_out_of_range", message, year=value.year, first=FIRST_YEAR, last=LAST_YEAR)
        return super().enforce_timezone(value)
