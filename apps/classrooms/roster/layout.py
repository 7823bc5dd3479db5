"""Which row of a table is its header, and which column is which."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

import msgspec

from apps.classrooms.roster.headers import Field, header_key, is_data, meaning_of
from mused_engine.errors import InputError
from mused_engine.tables.model import Row, Table, column_index, column_letters

Columns = dict[str, int]
"""From a field to its column, counted from 0."""

HEADER_WITHIN_ROWS = 50
MAX_COLUMNS = 200  # that are searched and offered; a gradebook's names come before its marks
_ROWS_THAT_SHOW_USE = 200
_PERSON = (Field.NUMBER, Field.NAME, Field.FAMILY_NAME, Field.GIVEN_NAME, Field.EMAIL)


class Choice(msgspec.Struct, frozen=True):
    """What the user says about a file. Whatever is left out is found from the headers."""

    sheet: str | None = None
    header_row: int | None = None  # 0 where there is none
    columns: dict[Field, str] = {}  # a header or a column's letter; empty where the table has no such column


class Layout(msgspec.Struct, frozen=True):
    header_row: int
    blocks: list[Columns]  # Lists made for printing set two or three side by side.

    @property
    def has_names(self) -> bool:
        return Field.NAME in self.blocks[0] or {Field.FAMILY_NAME, Field.GIVEN_NAME} <= self.blocks[0].keys()


def layout_of(table: Table, choice: Choice) -> Layout:
    """Where no header is known, the layout has a likely header row and no names."""
    header = _header(table, choice)
    header_row = header.number if header else choice.header_row or 0
    body = (row for row in table.rows if row.number > header_row)
    blocks = blocks_of(header, list(islice(body, _ROWS_THAT_SHOW_USE))) if header else [{}]
    if not choice.columns:
        return Layout(header_row, blocks)
    chosen: Columns = {field: _column(label, header) for field, label in choice.columns.items() if label}
    replaced = set(choice.columns) | ({Field.NAME} if {Field.FAMILY_NAME, Field.GIVEN_NAME} <= chosen.keys() else set())
    kept = {field: at for field, at in blocks[0].items() if field not in replaced and at not in chosen.values()}
    return Layout(header_row, blocks if kept | chosen == blocks[0] else [kept | chosen])


def blocks_of(header: Row, body: Sequence[Row]) -> list[Columns]:
    """The best column for each field. One that is empty throughout the body gives way to the next best."""
    candidates: dict[str, list[tuple[bool, int, int]]] = defaultdict(list)
    for column, cell in enumerate(header.cells[:MAX_COLUMNS]):
        if meaning := cell and meaning_of(cell):
            candidates[meaning[0]].append((not any(row.at(column) for row in body), meaning[1], column))
    best = {
        field: [column for _, rank, column in sorted(found) if rank == min(found)[1]]
        for field, found in candidates.items()
    }
    _settle_names(best, header)
    if Field.EMAIL not in best:  # Canvas has them only as logins.
        logins = [column for _, _, column in sorted(candidates[Field.NUMBER])]
        if addresses := [at for at in logins if 2 * sum("@" in row.at(at) for row in body) >= len(body) > 0]:
            best[Field.EMAIL] = addresses[:1]
    count = min((len(best[field]) for field in _PERSON if field in best), default=1)
    return [{field: at[block] for field, at in best.items() if block < len(at)} for block in range(count)]


def _settle_names(best: dict[str, list[int]], header: Row) -> None:
    """Leaves either a whole name or both of its parts, where the header allows."""
    has_family, has_given = Field.FAMILY_NAME in best, Field.GIVEN_NAME in best
    whole = header_key(header.at(best[Field.NAME][0])) if Field.NAME in best else ""
    if has_family != has_given and whole in ("name", "名字"):  # as in "Name, Surname" and "姓氏, 名字"
        best[Field.GIVEN_NAME if has_family else Field.FAMILY_NAME] = best.pop(Field.NAME)
    elif has_family and has_given and "姓名" not in whole:  # The parts tell which is the family name.
        best.pop(Field.NAME, None)
    elif whole:
        best.pop(Field.FAMILY_NAME, None)
        best.pop(Field.GIVEN_NAME, None)


def _header(table: Table, choice: Choice) -> Row | None:
    if choice.header_row is not None:
        return next((row for row in table.rows if row.number == choice.header_row), None)
    named = {header_key(label) for label in choice.columns.values()} - {""}

    top = table.rows[:HEADER_WITHIN_ROWS]
    usual_width = Counter(len(row.cells) for row in top).most_common(1)[0][0]

    def likeness(row: Row) -> int:
        cells = row.cells[:MAX_COLUMNS]
        fields = {meaning[0] for cell in cells if (meaning := meaning_of(cell))}
        known = len(fields.intersection(_PERSON))
        # One known word may be a title, or "student" in a column of roles.
        if known == 1 and (len(cells) == 1 < usual_width or any(map(is_data, cells))):
            known = 0
        return known + len(named.intersection(map(header_key, cells)))

    if likeness(best := max(top, key=likeness)):
        return best
    first = next(row for row in top if len(row.cells) >= usual_width)
    return None if usual_width == 1 or any(map(is_data, first.cells)) else first


def _column(label: str, header: Row | None) -> int:
    """A letter after `#` is never taken for a header."""
    keys = [header_key(cell) for cell in header.cells[:MAX_COLUMNS]] if header else []
    if not label.startswith("#") and header_key(label) and header_key(label) in keys:
        return keys.index(header_key(label))
    if letters := re.fullmatch("#?([A-Z]{1,2})", label):
        return column_index(letters[1])
    raise InputError("roster_no_such_column", f"There is no column “{label}”.", column=label)


def label_of(column: int) -> str:
    """How a choice names this column whatever its header."""
    return f"#{column_letters(column)}"
