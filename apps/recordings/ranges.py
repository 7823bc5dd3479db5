"""Serving a stored file in byte ranges, which Safari needs to play at all and every browser needs to seek."""

import asyncio
import re
from collections.abc import AsyncIterator

from django.db.models.fields.files import FieldFile
from django.http import HttpResponse, HttpResponseBase, StreamingHttpResponse

CHUNK_BYTES = 256 * 1024


def ranged_response(file: FieldFile, *, content_type: str, range_header: str) -> HttpResponseBase:
    size = file.size
    asked = _asked_range(range_header, size)
    span = range(size) if asked is None else asked
    if not span:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    response = StreamingHttpResponse(_chunks(file, span), content_type, 200 if asked is None else 206)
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
