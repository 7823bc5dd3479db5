"""How large a table may be."""

from mused_engine.errors import InputError

MAX_TABLE_BYTES = 10 * 2**20
MAX_ROWS = 20_000
"""Records, such as students. Whoever knows which rows are records holds them to this."""
MAX_FILLED_ROWS = MAX_ROWS + 500
"""What a reader admits: the records with their titles, headers and totals."""
MAX_CELLS = 100 * MAX_ROWS
LAST_ROW = 2**20
"""Excel's. It saves every row down to here, empty, when a whole column was formatted."""


def too_many_rows() -> InputError:
    return InputError("table_too_many_rows", f"A table may have {MAX_ROWS:,} rows at most.", rows=MAX_ROWS)


def too_much_inside() -> InputError:
    message = "The file holds too much once it is opened. Copy the columns that you need into a new spreadsheet."
    return InputError("table_too_much_inside", message)


def damaged() -> InputError:
    message = "The file is damaged or has a password. Open it in a spreadsheet program and save it as XLSX or CSV."
    return InputError("table_damaged", message)


def not_a_table() -> InputError:
    return InputError("table_format_unknown", "This is not a CSV, TSV, XLSX or XLS table. Save it as one of those.")
