from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin

from apps.core.errors import NOT_FOUND
from apps.core.views import refusal


class NoNulInPaths(MiddlewareMixin):
    """Nothing has a NUL in its name, and PostgreSQL raises an error when asked to look for one."""

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        return refusal(NOT_FOUND, 404) if "\0" in request.path else None


class PrivateResponses(MiddlewareMixin):
    """Keeps one student's results and recordings out of the browser cache of a shared computer."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        response.headers.setdefault("Cache-Control", "no-store")
        return response
