"""Answering with a file for the user to save."""

from collections.abc import AsyncIterator, Callable, Sequence
from typing import Any, TypeVar

from django.http import HttpResponse, StreamingHttpResponse
from django.utils.http import content_disposition_header
from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import OpenApiParameter, extend_schema

from mused_engine.tables.writing import Cell, Rows, write_csv, write_xlsx

Spreadsheet = tuple[list[str], list[list[Cell]]]
"""A header and its rows."""

View = TypeVar("View", bound=Callable[..., Any])

MEDIA_TYPES = {
    "csv": "text/csv; charset=utf-8",
    "jps": "text/plain; charset=utf-8",
    "mid": "audio/midi",
    "musicxml": "application/vnd.recordare.musicxml+xml",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "zip": "application/zip",
}
TABLE_SUFFIXES = ("xlsx", "csv")


def file_path(suffixes: Sequence[str]) -> str:
    """The end of the URL of a view that takes `suffix`."""
    return f"file/(?P<suffix>{'|'.join(suffixes)})"


def returns_file(suffixes: Sequence[str]) -> Callable[[View], View]:
    """Describes such a view in the OpenAPI document."""
    return extend_schema(
        parameters=[OpenApiParameter("suffix", str, "path", enum=list(suffixes))],
        responses={(200, MEDIA_TYPES[suffix].partition(";")[0]): OpenApiTypes.BINARY for suffix in suffixes},
    )


def download(data: bytes, *, title: str, suffix: str) -> HttpResponse:
    return HttpResponse(data, MEDIA_TYPES[suffix], headers=_saved_as(title, suffix))


def streamed_download(pieces: AsyncIterator[bytes], *, title: str, suffix: str) -> StreamingHttpResponse:
    return StreamingHttpResponse(pieces, MEDIA_TYPES[suffix], headers=_saved_as(title, suffix))


def _saved_as(title: str, suffix: str) -> dict[str, str | None]:
    name = "".join(character for character in title if character.isprintable() and character not in '\\/:*?"<>|')
    return {"Content-Disposition": content_disposition_header(True, f"{name[:80] or 'untitled'}.{suffix}")}


def download_table(header: Sequence[str], rows: Rows, *, title: str, suffix: str) -> HttpResponse:
    data = write_xlsx(header, rows, title=title) if suffix == "xlsx" else write_csv(header, rows)
    return download(data, title=title, suffix=suffix)
