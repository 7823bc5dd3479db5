"""Refusing an oversized request before it is read. Under ASGI, Django takes in the whole body before any view runs."""

from collections.abc import Awaitable, Callable, Mapping
from typing import Any

import msgspec
from django.urls import Resolver404, resolve

from apps.core.errors import ApiError, ErrorBody
from apps.core.limits import MB

Message = Mapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[dict[str, Any], Receive, Send], Awaitable[None]]

ENVELOPE_BYTES = MB
"""What any request may carry, besides the `max_upload_bytes` that its view declares."""


def too_large(limit_bytes: int) -> ApiError:
    megabytes = limit_bytes // MB
    return ApiError("upload_too_large", f"The upload is over the limit of {megabytes} MB.", 413, megabytes=megabytes)


def limit_bodies(app: Callable[..., Awaitable[None]]) -> App:
    async def limited(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        upload_bytes = _max_upload_bytes(scope["path"])
        allowance = upload_bytes + ENVELOPE_BYTES

        async def refuse() -> None:
            error = too_large(upload_bytes or ENVELOPE_BYTES)
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": error.status, "headers": headers})
            await send({"type": "http.response.body", "body": msgspec.json.encode(ErrorBody.of(error.notice))})

        async def receive_within_limit() -> Message:
            nonlocal allowance
            message = await receive()
            allowance -= len(message.get("body", b""))
            if allowance >= 0:
                return message
            await refuse()
            return {"type": "http.disconnect"}

        if int(dict(scope["headers"]).get(b"content-length", 0)) > allowance:
            await refuse()
        else:
            await app(scope, receive_within_limit, send)

    return limited


def _max_upload_bytes(path: str) -> int:
    try:
        return getattr(getattr(resolve(path).func, "cls", None), "max_upload_bytes", 0)
    except Resolver404:
        return 0
