"""Scores from outside MusEd: a table of student numbers, with a column for the pre-test, the post-test or both."""

from collections.abc import Iterator
from dataclasses import dataclass

from apps.classrooms.roster.cells import is_label, number_in
from apps.classrooms.roster.headers import Field
from apps.classrooms.roster.layout import HEADER_WITHIN_ROWS, blocks_of
from mused_engine.errors import InputError
from mused_engine.stats.results_table import check_not_split, role_of
from mused_engine.stats.score_columns import read_scores
from mused_engine.tables.limits import MAX_ROWS, too_many_rows
from mused_engine.tables.model import Row
from mused_engine.tables.reading import read_tables

TESTS = ("pre", "post")


@dataclass(frozen=True)
class ScoreRow:
    row: int
    number: str
    scores: dict[str, float | None]  # An empty cell says nothing; None is from a word such as "absent".


def read_score_sheet(data: bytes) -> list[ScoreRow]:
    found = list(_lists_in(data))
    if len(found) != 1:
        message = "The file needs one table, with a column of student numbers and a column headed pre or post."
        raise InputError("scores_columns_unknown", message)
    header, body, number, tests = found[0]
    rows = [row for row in body if row.cells != header.cells and not _is_remark(row, number)]
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    check_not_split(header, rows)
    columns = dict(zip(tests, read_scores(rows, *tests.values()), strict=True))
    return [
        ScoreRow(
            row.number, number_in(row.at(number)), {test: columns[test][at] for test in tests if row.at(tests[test])}
        )
        for at, row in enumerate(rows)
        if number_in(row.at(number)) or any(scores[at] is not None for scores in columns.values())
    ]


def _lists_in(data: bytes) -> Iterator[tuple[Row, list[Row], int, dict[str, int]]]:
    """For each sheet that has one: its header, the rows below, the column of numbers and that of each test."""
    for table in read_tables(data):
        for at, header in enumerate(table.rows[:HEADER_WITHIN_ROWS]):
            tests = [(role, column) for column, role in enumerate(map(role_of, header.cells)) if role in TESTS]
            if tests and len(dict(tests)) == len(tests):
                body = table.rows[at + 1 :]
                if (number := blocks_of(header, body)[0].get(Field.NUMBER)) is not None:
                    yield header, body, number, dict(tests)
                    break


def _is_remark(row: Row, number: int) -> bool:
    """A total, a signature line or a footnote."""
    return len(row.cells) == 1 or is_label(row.at(number) or next(filter(None, row.cells)))
