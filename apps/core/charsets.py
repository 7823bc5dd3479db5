"""Every request is read as UTF-8. Django would decode it with any codec that it names, such as `hex`, and then fail."""

import re
from typing import Any

from apps.core.body_limit import App, Receive, Send

_NEEDLESS_PARAMETER = re.compile(rb';(?!\s*boundary=)(?:"[^"]*"|[^;])*', re.IGNORECASE)


def ignore_charsets(app: App) -> App:
    async def in_utf8(scope: dict[str, Any], receive: Receive, send: Send) -> None:
        headers = [
            (name, _NEEDLESS_PARAMETER.sub(b"", value) if name == b"content-type" else value)
            for name, value in scope["headers"]
        ]
        await app(scope | {"headers": headers}, receive, send)

    return in_utf8
