"""One shape for every failure: `{"error": {"code", "message", "params"}}`. The page translates the code."""

from typing import Any

import msgspec
from django.core.exceptions import TooManyFilesSent
from django.http import Http404
from rest_framework import exceptions
from rest_framework.response import Response
from rest_framework.views import exception_handler

from apps.core.full_disk import STORAGE_FULL, is_full_disk
from mused_engine.errors import InputError, Notice


class ApiError(InputError):
    """A refusal with its own HTTP status. Any other InputError is a 400."""

    def __init__(self, code: str, message: str, status: int = 400, /, **params: str | int | float) -> None:
        super().__init__(code, message, **params)
        self.status = status


class Failure(Notice, frozen=True, omit_defaults=False):
    fields: dict[str, list[Notice]] = {}  # what is wrong with each field of a form


class ErrorBody(msgspec.Struct):
    error: Failure

    @classmethod
    def of(cls, notice: Notice) -> "ErrorBody":
        return cls(Failure(notice.code, notice.message, notice.params))


NOT_FOUND = Notice("not_found", "There is nothing here, or it is not yours to see.")


def error_response(error: Exception, context: dict[str, Any]) -> Response | None:
    """DRF's exception handler."""
    if isinstance(error, TooManyFilesSent):
        error = ApiError("too_many_files", "That is too many files at once. Put them in a zip file.", 413)
    if is_full_disk(error):
        return Response(ErrorBody.of(STORAGE_FULL), 507)
    if isinstance(error, InputError):
        return Response(ErrorBody.of(error.notice), error.status if isinstance(error, ApiError) else 400)
    if response := exception_handler(error, context):
        if isinstance(error, exceptions.ValidationError):
            details = error.detail if isinstance(error.detail, dict) else {"non_field_errors": error.detail}
            fields = {str(name): _notices(detail) for name, detail in details.items()}
            summary = " ".join(f"{name}: {notice.message}" for name in fields for notice in fields[name])
            response.data = ErrorBody(Failure("invalid", summary, fields=fields))
        else:
            response.data = ErrorBody.of(NOT_FOUND if isinstance(error, Http404) else _notices(response.data)[0])
    return response


def _notices(detail: Any) -> list[Notice]:
    if isinstance(detail, exceptions.ErrorDetail):
        return [Notice(detail.code or "invalid", str(detail))]
    return [notice for inner in (detail.values() if isinstance(detail, dict) else detail) for notice in _notices(inner)]
