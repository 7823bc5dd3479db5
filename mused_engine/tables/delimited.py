"""CSV and its kin, with any usual separator."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice

from mused_engine.errors import InputError
from mused_engine.tables.model import RawRow

SEPARATORS = "\t;,|，；"
"""Where two fit equally, the earlier wins: names and decimals hold commas more often than tabs or semicolons."""

_DECLARED = re.compile(r'\s*"?sep=([^\r\n"])"?[^\w\r\n]*(?=[\r\n])', re.IGNORECASE)
_UNLIKE_A_NAME = re.compile(r"[\d@]|,\S|,[^,]*,")
_SAMPLE_CHARACTERS, _SAMPLE_ROWS = 100_000, 200


def delimited_rows(text: str) -> Iterator[RawRow]:
    if declared := _DECLARED.match(text):
        return _rows(text[declared.end() :], declared[1])
    sample = text.lstrip()[:_SAMPLE_CHARACTERS]
    separator = max(SEPARATORS, key=lambda separator: _fit(sample, separator))
    if _fit(sample, separator) > (0, 0) and not _is_list_of_names(sample, separator):
        return _rows(text, separator)
    if _is_spaced(sample):
        return _rows(text.replace("\u3000", " "), " ")
    return _rows(text, "\t")


def _reader(text: str, separator: str) -> Iterator[list[str]]:
    return csv.reader(chain(io.StringIO(text, newline=None), ["\n", "\n"]), delimiter=separator, skipinitialspace=True)


def _fit(sample: str, separator: str) -> tuple[int, int]:
    """How many rows this separator cuts to one width, and how many it cuts at all."""
    widths: Counter[int] = Counter()
    with suppress(csv.Error):
        widths.update(len(row) for row in islice(filter(None, _reader(sample, separator)), _SAMPLE_ROWS))
    del widths[1]
    return max(widths.values(), default=0), widths.total()


def _is_list_of_names(sample: str, separator: str) -> bool:
    """One column that was pasted, with lines like `Li, Wei` under a header."""
    header, *lines = sample.splitlines()
    return separator == "," and "," not in header and not any(map(_UNLIKE_A_NAME.search, lines))


def _is_spaced(sample: str) -> bool:
    """A typed list such as `0011 张三`. A space is taken for a separator only where no name can hold one."""
    lines = [line.split() for line in sample.splitlines() if line.strip()][:_SAMPLE_ROWS]
    has_numbers = all(any(word.isdecimal() for word in words) for words in lines[1:])
    return len(lines) > 1 and len(set(map(len, lines))) == 1 and has_numbers


def _rows(text: str, separator: str) -> Iterator[RawRow]:
    number = 0
    cells: list[str] = []
    try:
        for number, cells in enumerate(_reader(text, separator), 1):
            yield number, cells
    except csv.Error as error:
        raise _unclosed_quote(number + 1) from error
    if cells:  # The empty line that `_reader` adds was swallowed.
        raise _unclosed_quote(number)


def _unclosed_quote(row: int) -> InputError:
    message = f"Row {row} has a quotation mark that is never closed, or a cell that is far too long."
    return InputError("table_unclosed_quote", message, row=row)
