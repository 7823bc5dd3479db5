"""A log that an administrator can send to anyone. Libraries quote whatever they were handling when they failed."""

import logging
import re
import sys
import threading
from collections.abc import Iterable
from urllib.parse import unquote

HIDDEN = "[hidden]"

PRIVATE = re.compile(
    r"""
      (?<=://) [^\s/]* (?=@)                           # the user and password in a URL
    | (?: (?<=/link/) | (?<=/links/) | (?<=/join/) ) [\w-]+ (?![\w./-]*\.py")  # one-time links and join codes
    | \b b (?P<quote>['"]) (?: \\. | (?!(?P=quote)) [^\\\n] ){16,} (?P=quote)?  # bytes, which may be a recording's
    | \b (?:pbkdf2_sha256) \$ [\w$+/=]+                # a password's hash
    """,
    re.VERBOSE,
)


class DiscreetFormatter(logging.Formatter):
    def __init__(self, secrets: Iterable[str | None]) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        spellings = {spelling for secret in secrets if secret for spelling in (secret, unquote(secret))}
        self._secrets = sorted(spellings, key=len, reverse=True)

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        arguments = record.args if isinstance(record.args, tuple) else ()
        for error in _with_causes(record.exc_info and record.exc_info[1], *arguments):
            text = _without_rows(text, error)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return PRIVATE.sub(HIDDEN, text)


def log_uncaught_errors() -> None:
    """Python would print them itself, past the formatter."""

    def log(kind: type[BaseException], error: BaseException | None, *_: object) -> None:
        if not issubclass(kind, KeyboardInterrupt | SystemExit):
            logging.getLogger("mused").critical("An error was not caught.", exc_info=error)

    sys.excepthook = log
    threading.excepthook = lambda failure: log(failure.exc_type, failure.exc_value)


def _with_causes(*candidates: object) -> list[BaseException]:
    errors: list[BaseException] = []
    waiting = list(candidates)
    while waiting:
        if isinstance(error := waiting.pop(), BaseException) and error not in errors:
            errors.append(error)
            waiting += [error.__cause__, error.__context__]
    return errors


def _without_rows(text: str, error: BaseException) -> str:
    """PostgreSQL follows its message with the row or the statement at fault, and quotes a value that it cannot read."""
    report = getattr(error, "diag", None)
    if not (report and report.message_primary):
        return text
    about_a_value = report.sqlstate.startswith("22")
    summary = re.sub(r'".*"', HIDDEN, report.message_primary, flags=re.S) if about_a_value else report.message_primary
    return text.replace(str(error), summary).replace(repr(error), summary)
