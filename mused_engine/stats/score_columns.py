"""Columns of scores as people type them: 72.5, 72,5, 72.5%, ７２分, 缺考."""

import re
from collections.abc import Sequence

from mused_engine.errors import InputError
from mused_engine.tables.model import Row, column_letters
from mused_engine.text import fold

MAX_SCORE = 1e12
"""Nothing that is taught is measured in more, and the squares of far larger numbers overflow."""

_MISSING = re.compile(
    r"[-–—/.?]*|#?n\.?/?a\.?|nan|null|none|missing|absent|abs|excused|exempt"
    r"|缺[考席失测交]?|未[考交测]|未参加|[请病事]假|[免缓]考|无"
)
_UNIT = re.compile(r"^'|[%分]$")
_GAP_BETWEEN_THOUSANDS = re.compile(r"(?<=\d)[ '’](?=\d{3}(?!\d))")
_NUMBER = re.compile(r"[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?", re.ASCII)
_EITHER = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}([.,])\d{3}(?:\1\d{3})*(?:(?!\1)[.,]\d+)?")
_OTHER_MARK = {".": ",", ",": "."}


def read_scores(rows: Sequence[Row], *columns: int) -> list[list[float | None]]:
    """For each column, the score in each row, or None where the cell is empty or says that there is none.

    `85%` is 85. Give together the columns that were typed together: `1,250` is read as the other cells show that it
    was meant. Raises InputError, with the row, for a cell that is no score or could be either of two.
    """
    texts = [[fold(row.at(column)) for row in rows] for column in columns]
    has_percent = any(text.endswith("%") for column in texts for text in column)
    bare = [[_bare(text) for text in column] for column in texts]
    decimal_marks, thousands_marks = _marks({text for column in bare for text in column})

    def score(row: Row, column: int, text: str) -> float | None:
        if _MISSING.fullmatch(text):
            return None
        if (grouped := _GROUPED.fullmatch(text)) and grouped[1] in thousands_marks:
            if grouped[1] in decimal_marks and _EITHER.fullmatch(text):
                raise _ambiguous(row, column)
            text = text.replace(grouped[1], "")
        elif (either := _EITHER.fullmatch(text)) and either[1] not in (decimal_marks or {"."}):
            raise _ambiguous(row, column)
        text = text.replace(",", ".")
        if not _NUMBER.fullmatch(text) or abs(value := float(text)) > MAX_SCORE:
            raise _not_a_score(row, column)
        if has_percent and 0 < abs(value) < 1 and not fold(row.at(column)).endswith("%"):
            raise _share_or_percent(row, column)
        return value

    return [
        [score(row, column, text) for row, text in zip(rows, cells, strict=True)]
        for column, cells in zip(columns, bare, strict=True)
    ]


def _bare(text: str) -> str:
    return _GAP_BETWEEN_THOUSANDS.sub("", _UNIT.sub("", text).strip()).replace("−", "-")


def _marks(texts: set[str]) -> tuple[set[str], set[str]]:
    """The marks that some cell can only mean as a decimal one, and those it can only mean as a thousands one."""
    decimal, thousands = set(), set()
    for text in texts:
        if _EITHER.fullmatch(text):
            continue
        if grouped := _GROUPED.fullmatch(text):
            thousands.add(grouped[1])
            decimal.add(_OTHER_MARK[grouped[1]])
        elif _NUMBER.fullmatch(text.replace(",", ".")):
            decimal |= {mark for mark in _OTHER_MARK if mark in text}
    return decimal, thousands


def _place(row: Row, column: int) -> tuple[str, str]:
    return column_letters(column), row.at(column)[:40]


def _not_a_score(row: Row, column: int) -> InputError:
    letter, value = _place(row, column)
    message = f"Row {row.number}, column {letter}: “{value}” is not a score. Leave the cell empty if there is none."
    return InputError("score_not_a_number", message, row=row.number, column=letter, value=value)


def _ambiguous(row: Row, column: int) -> InputError:
    letter, value = _place(row, column)
    message = (
        f"Row {row.number}, column {letter}: “{value}” could be a decimal or a number of thousands. "
        "Write every score with a decimal point and no thousands mark."
    )
    return InputError("score_ambiguous", message, row=row.number, column=letter, value=value)


def _share_or_percent(row: Row, column: int) -> InputError:
    letter, value = _place(row, column)
    message = f"Row {row.number}, column {letter}: “{value}” has no percent sign, though others do. Write all alike."
    return InputError("score_percent_mixed", message, row=row.number, column=letter, value=value)
