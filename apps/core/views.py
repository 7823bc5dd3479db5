"""The page that loads the frontend, and the answers to requests that reach no view."""

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from apps.core.errors import NOT_FOUND, ErrorBody
from mused_engine.errors import Notice


@require_safe
@ensure_csrf_cookie
def page(request: HttpRequest) -> HttpResponse:
    return HttpResponse((settings.WEB_DIR / "index.html").read_bytes())


def refusal(notice: Notice, status: int) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(ErrorBody.of(notice)), "application/json", status)


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(Notice("bad_request", f"The server could not accept this request: {exception}"), 400)


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return refusal(NOT_FOUND, 404)


def server_error(request: HttpRequest) -> HttpResponse:
    return refusal(Notice("server_error", "Something went wrong on the server. Its log has the details."), 500)
