from typing import Any

from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request


class CookieAuthentication(SessionAuthentication):
    """DRF's session login, with two changes: logging in needs the CSRF token too, and a stranger gets 401, not 403."""

    def authenticate(self, request: Request) -> tuple[Any, Any] | None:
        if not (found := super().authenticate(request)):
            self.enforce_csrf(request)
        return found

    def authenticate_header(self, request: Request) -> str:
        return "Session"
