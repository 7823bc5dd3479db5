"""Serving a stored file in byte ranges, which Safari needs to play at all and every browser needs to seek."""

import asyncio
import re
from collections.abc import AsyncIterator, Callable
from functools import partial

from django.db.models.fields.files import FieldFile
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

CHUNK_BYTES = 256 * 1024
BUCKET_CHUNK_BYTES = 4 * CHUNK_BYTES  # Each is a request of its own, whose round trip would starve a video.


def ranged_response(file: FieldFile, *, content_type: str, range_header: str) -> HttpResponseBase:
    size = file.size
    asked = _asked_range(range_header, size)
    span = range(size) if asked is None else asked
    if not span:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    read_span = getattr(file.storage, "read_span", None)  # A bucket, which downloads all of a file that is opened.
    chunks = _fetched_chunks(partial(read_span, file.name), span) if read_span else _chunks(file, span)
    response = StreamingHttpResponse(chunks, content_type, 200 if asked is None else 206)
    response["Accept-Ranges"] = "bytes"
    response["Content-Length"] = len(span)
    if asked is not None:
        response["Content-Range"] = f"bytes {span[0]}-{span[-1]}/{size}"
    return response


def _asked_range(header: str, size: int) -> range | None:
    """None for anything but one well-formed range: HTTP lets a server answer those with the whole file."""
    if found := re.fullmatch(r"bytes=(\d{1,18})-(\d{0,18})", header):
        return range(size)[int(found[1]) : int(found[2] or size) + 1]
    if found := re.fullmatch(r"bytes=-(\d{1,18})", header):
        return range(max(size - int(found[1]), 0), size)
    return None


async def _chunks(file: FieldFile, span: range) -> AsyncIterator[bytes]:
    """Asynchronous, so that a paused player holds no thread and the file is never in memory whole."""
    with await asyncio.to_thread(file.open, "rb") as opened:
        await asyncio.to_thread(opened.seek, span.start)
        for start in span[::CHUNK_BYTES]:
            yield await asyncio.to_thread(opened.read, min(CHUNK_BYTES, span.stop - start))


async def _fetched_chunks(fetch: Callable[[range], bytes], span: range) -> AsyncIterator[bytes]:
    """A request for each, so that a paused player holds no connection to the bucket either."""
    for start in range(0, len(span), BUCKET_CHUNK_BYTES):
        yield await asyncio.to_thread(fetch, span[start : start + BUCKET_CHUNK_BYTES])
