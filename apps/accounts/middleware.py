from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from apps.accounts.models import User
from apps.accounts.selectors import school
from apps.core.views import refusal
from mused_engine.errors import Notice

OWN_PASSWORD_NEEDED = Notice("own_password_needed", "Choose your own password first.")


def _is_school_business(request: HttpRequest) -> bool:
    """The page's files and the health check must be served without the database."""
    return request.path.startswith("/api/") and request.path != "/api/health"


class SchoolTime(MiddlewareMixin):
    """Times go out in the school's zone, and one that arrives without an offset is read in it."""

    def process_request(self, request: HttpRequest) -> None:
        if _is_school_business(request):
            timezone.activate(school().time_zone)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        timezone.deactivate()
        return response


class OwnPasswordFirst(MiddlewareMixin):
    """The teacher has seen a one-time password, so it opens nothing but the views that say they accept it."""

    def process_view(self, request: HttpRequest, view: Callable[..., Any], *_: Any) -> HttpResponseBase | None:
        if not _is_school_business(request) or getattr(getattr(view, "cls", None), "accepts_one_time_password", False):
            return None
        if isinstance(request.user, User) and request.user.must_change_password:
            return refusal(OWN_PASSWORD_NEEDED, 403)
        return None
