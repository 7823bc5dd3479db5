"""A study's participants from a table with the columns group, pre and post."""

import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from mused_engine.errors import InputError, Notice
from mused_engine.stats.model import Participant
from mused_engine.stats.score_columns import read_scores
from mused_engine.tables.limits import MAX_ROWS, too_many_rows
from mused_engine.tables.model import Row, Table
from mused_engine.tables.reading import read_tables
from mused_engine.text import fold

MAX_GROUPS = 20
"""More than this is a column of names or numbers that was taken for the groups."""
_HEADER_WITHIN_ROWS, _HEADER_WITHIN_COLUMNS = 50, 2000

_USUAL_HEADERS = {
    "group": re.compile(r"(study|treatment)?group|arm|condition|[分小]?[组組][别別]?"),
    "pre": re.compile(r"(pre(test)?|before|baseline)(score)?|前[测測](成[绩績]|分[数數]|得分)?"),
    "post": re.compile(r"(post(test)?|after)(score)?|[后後][测測](成[绩績]|分[数數]|得分)?"),
}
_ASIDE = re.compile(r"\(.{0,40}?\)|[\W_]")
_SUMMARY = re.compile(r"((grand |sub)?totals?|sum|means?|averages?|sd|[合总小]计|平均[分值]?|均值|标准差):?")


@dataclass(frozen=True)
class Results:
    participants: list[Participant]
    control: str  # as the table spells it
    warnings: list[Notice]


def read_results(data: bytes, *, control: str, headers: Mapping[str, str], sheet: str | None = None) -> Results:
    """`headers` names the columns `cluster` and `block`, if any, and `group`, `pre` or `post` if theirs are unusual."""
    header, rows, columns = _find_table(read_tables(data), headers, sheet)
    rows, warnings = _records(header, rows, columns)
    if len(rows) > MAX_ROWS:
        raise too_many_rows()
    pre, post = read_scores(rows, columns["pre"], columns["post"])
    labels = {role: _labels(rows, header, columns.get(role)) for role in ("group", "cluster", "block")}
    groups = {_key(group): group for group in labels["group"]}
    if len(groups) > MAX_GROUPS:
        message = f"The table has {len(groups)} groups, and a study may have {MAX_GROUPS} at most."
        raise InputError("results_too_many_groups", message, groups=len(groups), most=MAX_GROUPS)
    if _key(control) not in groups:
        found = ", ".join(groups.values())
        message = f"The control group “{control}” is not in the table, whose groups are: {found}."
        raise InputError("results_control_unknown", message, control=control, groups=found)

    # With 10 after 9, a sampled test on a study's export makes the draws that its report made.
    in_order = sorted(set(labels["block"]), key=lambda label: (len(label), label))
    blocks = {label: number for number, label in enumerate(in_order)}
    participants = [
        Participant(group, before, after, cluster, blocks[block])
        for before, after, group, cluster, block in zip(pre, post, *labels.values(), strict=True)
    ]
    if "cluster" in columns:
        _check_whole_classes(rows, participants)
    return Results(participants, groups[_key(control)], warnings)


def _find_table(
    tables: list[Table], headers: Mapping[str, str], sheet: str | None
) -> tuple[Row, list[Row], dict[str, int]]:
    """The header, the rows under it, and the column of each role."""
    tables = [table for table in tables if sheet is None or fold(table.name) == fold(sheet)]
    if not tables:
        raise InputError("results_sheet_unknown", f"There is no sheet named “{sheet}”.", sheet=sheet or "")
    candidates = [_best_header(table, headers) for table in tables]
    complete = [candidate for candidate in candidates if all(candidate[2].values())]
    if len(complete) > 1:
        sheets = ", ".join(table.name for table, _, _ in complete)
        raise InputError("results_several_sheets", f"Several sheets hold results: {sheets}.", sheets=sheets)
    table, index, found = max(candidates, key=lambda candidate: _roles_found(candidate[2]))
    header = table.rows[index]
    if not complete:
        missing = ", ".join(headers.get(role, role) for role, columns in found.items() if not columns)
        seen = ", ".join(header.cells)[:200]
        message = f"No column is headed {missing}. Row {header.number} has: {seen}."
        raise InputError("results_column_missing", message, missing=missing, row=header.number, seen=seen)
    for role, columns in found.items():
        if len(columns) > 1:
            name = headers.get(role, role)
            raise InputError("results_column_twice", f"More than one column could be “{name}”.", column=name)
    return header, table.rows[index + 1 :], {role: columns[0] for role, columns in found.items()}


def _best_header(table: Table, headers: Mapping[str, str]) -> tuple[Table, int, dict[str, list[int]]]:
    found = [_columns(row, headers) for row in table.rows[:_HEADER_WITHIN_ROWS]]
    index = max(range(len(found)), key=lambda index: _roles_found(found[index]))
    return table, index, found[index]


def _roles_found(found: dict[str, list[int]]) -> int:
    return sum(map(bool, found.values()))


def _columns(row: Row, headers: Mapping[str, str]) -> dict[str, list[int]]:
    """The columns that could have each role. An exact header beats a usual spelling of it."""
    cells = [(column, fold(cell)) for column, cell in enumerate(row.cells[:_HEADER_WITHIN_COLUMNS]) if cell]
    found = {}
    for role in dict.fromkeys([*_USUAL_HEADERS, *headers]):
        found[role] = [column for column, cell in cells if cell == fold(headers.get(role, role))]
        if not found[role] and role not in headers:
            found[role] = [column for column, cell in cells if role_of(cell) == role]
    return found


def role_of(header: str) -> str | None:
    """`group`, `pre` or `post`, for any usual spelling of one."""
    bare = _ASIDE.sub("", fold(header))
    return next((role for role, usual in _USUAL_HEADERS.items() if usual.fullmatch(bare)), None)


def check_not_split(header: Row, rows: list[Row]) -> None:
    if split := next((row for row in rows if any(map(str.isdecimal, row.cells[len(header.cells) :]))), None):
        message = f"Row {split.number} has more cells than the header. Decimal commas may have split its scores."
        raise InputError("results_row_too_long", message, row=split.number)


def _records(header: Row, rows: list[Row], columns: dict[str, int]) -> tuple[list[Row], list[Notice]]:
    """The rows that are students, without repeated headers, totals and footnotes."""
    rows = [row for row in rows if row.cells != header.cells]
    group = columns["group"]
    scored_groups = {fold(row.at(group)) for row in rows if row.at(columns["pre"]) or row.at(columns["post"])} - {""}
    records, skipped = [], []
    for row in rows:
        is_note = len(row.cells) == 1 and fold(row.at(group)) not in scored_groups
        if is_note or any(_SUMMARY.fullmatch(fold(row.at(column))) for column in {0, group}):
            skipped.append(row.number)
        else:
            records.append(row)
    check_not_split(header, records)
    if not records:
        raise InputError("results_no_rows", "The table has a header but no students.")
    listed = ", ".join(map(str, skipped[:10])) + "…" * (len(skipped) > 10)
    notice = Notice("results_rows_skipped", f"Rows left out as totals or notes: {listed}.", {"rows": listed})
    return records, [notice] if skipped else []


def _labels(rows: list[Row], header: Row, column: int | None) -> list[str]:
    """Each label as it is most often spelled."""
    if column is None:
        return [""] * len(rows)
    if blank := next((row for row in rows if not row.at(column)), None):
        message = f"Row {blank.number} has nothing under “{header.at(column)}”."
        raise InputError("results_label_missing", message, row=blank.number, column=header.at(column))
    typed = [row.at(column) for row in rows]
    spellings = {_key(label): label for label, _ in reversed(Counter(typed).most_common())}
    return [spellings[_key(label)] for label in typed]


def _key(label: str) -> str:
    """1.0 is the group 1. Other punctuation may be meant, as in A+ and A-."""
    return fold(label).removesuffix(".0").rstrip(".。")


def _check_whole_classes(rows: list[Row], participants: list[Participant]) -> None:
    seats: dict[str, tuple[str, int]] = {}
    for row, one in zip(rows, participants, strict=True):
        if seats.setdefault(one.cluster, (one.group, one.block)) != (one.group, one.block):
            message = (
                f"Row {row.number} puts the class “{one.cluster}” in a second group or block. "
                "Classes are allocated whole, and each needs a name of its own."
            )
            raise InputError("results_class_split", message, row=row.number, cluster=one.cluster)
