"""Carrying the engine's structs through the database and through serializers."""

from typing import Any

import msgspec
from django.core.serializers.json import DjangoJSONEncoder
from drf_spectacular.utils import extend_schema_field
from rest_framework import serializers

from mused_engine.errors import Notice


class StructEncoder(DjangoJSONEncoder):
    """Lets a JSONField be given structs. They come back as dicts."""

    def default(self, o: Any) -> Any:
        return msgspec.to_builtins(o)


@extend_schema_field(Notice)  # type: ignore[arg-type]
class NoticeField(serializers.ReadOnlyField):
    pass
