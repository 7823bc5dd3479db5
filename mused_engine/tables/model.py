"""A table as it was read: sheets of rows of text."""

from collections.abc import Iterable

import msgspec

RawRow = tuple[int, list[str]]
RawSheet = tuple[str, Iterable[RawRow]]
"""What the reader of one format gives: a name, and numbered rows that have been neither limited nor tidied."""


class Row(msgspec.Struct, frozen=True):
    number: int  # from 1, as a spreadsheet program shows it
    cells: list[str]  # up to the last that is not empty

    def at(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""


class Table(msgspec.Struct, frozen=True):
    name: str  # of the sheet; empty for text
    rows: list[Row]  # without the empty ones


def column_letters(column: int) -> str:
    """0 is A and 26 is AA."""
    before, last = divmod(column, 26)
    return (column_letters(before - 1) if before else "") + chr(ord("A") + last)


def column_index(letters: str) -> int:
    index = 0
    for letter in letters.upper():
        index = index * 26 + ord(letter) - ord("A") + 1
    return index - 1
