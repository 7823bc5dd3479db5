from collections.abc import Mapping
from typing import IO, Any, TypeVar

import msgspec
from rest_framework.exceptions import ParseError
from rest_framework.parsers import BaseParser
from rest_framework.serializers import Serializer

from mused_engine.errors import InputError

Body = TypeVar("Body", bound=msgspec.Struct)


class JsonParser(BaseParser):
    """Reads JSON with msgspec, which lets in neither half of a surrogate pair nor a number that rounds to infinity."""

    media_type = "application/json"

    def parse(
        self, stream: IO[Any], media_type: str | None = None, parser_context: Mapping[str, Any] | None = None
    ) -> Any:
        try:
            return msgspec.json.decode(stream.read())
        except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
            raise ParseError(f"The request's body is not valid JSON: {error}") from error


def parse(serializer: type[Serializer[Any]], data: Any, *, partial: bool = False) -> dict[str, Any]:
    """Checked values from a request's body or query string, or a 400 that names the fields."""
    checked = serializer(data=data, partial=partial)
    checked.is_valid(raise_exception=True)
    return dict(checked.validated_data)


def parse_struct(struct: type[Body], data: Any) -> Body:
    try:
        return msgspec.convert(data, struct)
    except msgspec.ValidationError as error:
        raise InputError("invalid", f"{error}.") from error
