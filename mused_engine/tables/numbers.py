"""A spreadsheet's numbers as text."""

import re
from collections.abc import Callable
from contextlib import suppress

EXACT_BELOW = 10**15
"""A spreadsheet keeps 15 digits. Longer numbers are given with an exponent, which shows that the rest are lost."""

_LITERAL = r'(?:"[^"]*"|\\.|-)'
_PADDED = re.compile(rf"(?:\[[^\]]*\])*(?P<prefix>{_LITERAL}*)#*(?P<digits>0(?:0|\\?-)*)(?:_.)?(?:;.*)?")
_NOT_A_CODE = re.compile(r'"[^"]*"|\[[^\]]*\]|[\\_*].|General')
_MAX_FORMAT_LENGTH = 255  # Excel's


def number_writer(number_format: str, *, from_1904: bool) -> Callable[[float], str]:
    """Writes a number in full, with the zeros and prefix of a format like `"S"00000000`, or a date as 2024-09-01."""
    number_format = number_format[:_MAX_FORMAT_LENGTH]
    if padded := _PADDED.fullmatch(number_format):
        prefix, pattern = (re.sub(r'["\\]', "", part) for part in padded.groups())
        return lambda value: prefix + _pad(_plain(value), pattern)
    if re.search("[dy]", _NOT_A_CODE.sub("", number_format), re.IGNORECASE):
        return lambda value: _date(value, from_1904)
    return _plain


def _plain(value: float) -> str:
    return f"{value:.15G}" if abs(value) < EXACT_BELOW else f"{value:.14E}"


def _pad(text: str, pattern: str) -> str:
    if not text.isdecimal():
        return text
    digits = list(text.zfill(pattern.count("0")))
    tail = [digits.pop() if sign == "0" else sign for sign in reversed(pattern)]
    return "".join(digits + tail[::-1])


def _date(serial: float, from_1904: bool) -> str:
    from xlrd import xldate_as_datetime

    with suppress(OverflowError, ValueError):
        return str(xldate_as_datetime(serial, from_1904)).removesuffix(" 00:00:00")
    return _plain(serial)
