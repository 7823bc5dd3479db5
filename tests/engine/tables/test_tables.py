import csv
import io
from contextlib import suppress
from datetime import date

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.tables.model import column_index, column_letters
from mused_engine.tables.reading import read_tables
from mused_engine.tables.writing import write_csv, write_xlsx
from tests.workbooks import raw_xlsx, xls, xlsx, zip_of

ROWS = [["学号", "姓名"], ["0011", "示例甲"], ["0012", "Sample, Zoë"]]
RISKY = ["=1+1", "+86 10", "-2", "@sum", "'0011", "'=1", '="7"', "#N/A", "_x0041_", "00110001", "'t Hart"]


def cells_of(data):
    return [row.cells for table in read_tables(data) for row in table.rows]


def refusal_of(data):
    with pytest.raises(InputError) as caught:
        read_tables(data)
    return caught.value.notice


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("separator", [",", ";", "\t", "|"])
def test_any_separator_and_encoding_gives_the_same_cells(separator, encoding):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([["Choir, autumn"], *ROWS])
    assert cells_of(text.getvalue().encode(encoding))[1:] == ROWS


@pytest.mark.parametrize(
    ("text", "cells"),
    [
        ("sep=:\r\na:b,c\r\n", [["a", "b,c"]]),
        ("a，b\r1，2\r", [["a", "b"], ["1", "2"]]),
        ('a,b\n="0011",\'0012\n', [["a", "b"], ["0011", "0012"]]),
        ("Name\nSample, Ann\nSample, Bo", [["Name"], ["Sample, Ann"], ["Sample, Bo"]]),
        ("学号 姓名\n0011  示例甲", [["学号", "姓名"], ["0011", "示例甲"]]),
        ("Full name\nAnn Sample", [["Full name"], ["Ann Sample"]]),
        ("<table><tr><td rowspan=2>a<td>b &amp; c<tr><TD><b>0011</b></table>", [["a", "b & c"], ["", "0011"]]),
        ('<?xml?><Row><Cell ss:Index="2"><Data ss:Type="String">0011</Data></Cell></Row>', [["", "0011"]]),
    ],
)
def test_text_as_people_and_systems_save_it(text, cells):
    assert cells_of(text.encode()) == cells


def test_rows_keep_the_numbers_that_a_spreadsheet_shows():
    assert [row.number for row in read_tables(b'a,b\n\n"x\ny",1\n,\nc,d')[0].rows] == [1, 3, 5]


@pytest.mark.parametrize("workbook", [xlsx, xls])
@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (110001, "00000000", "00110001"),
        (110001, "00000000_ ", "00110001"),
        (11, '"S"0000', "S0011"),
        (110001, r"0000\-0000", "0011-0001"),
        (202401010001, "0.00E+00", "202401010001"),
        (0.1 + 0.2, "0", "0.3"),
        (110101200001011234, "0", "1.10101200001011E+17"),
        (date(2024, 9, 1), "yyyy-mm-dd", "2024-09-01"),
    ],
)
def test_numbers_keep_their_zeros_and_every_digit_that_was_stored(workbook, value, number_format, text):
    assert cells_of(workbook({"S": [[value]]}, number_format=number_format)) == [[text]]


@pytest.mark.parametrize("workbook", [xlsx, xls])
def test_hidden_and_empty_sheets_are_left_out(workbook):
    tables = read_tables(workbook({"一班": ROWS, "old": ROWS, "blank": [], "二班": ROWS}, hidden={"old"}))
    assert [table.name for table in tables] == ["一班", "二班"]


def test_a_stray_cell_in_the_far_corner_costs_one_row():
    data = raw_xlsx('<row><c><v>1</v></c></row><row r="1048576"><c r="XFD1048576"><v>2</v></c></row>')
    assert [(row.number, len(row.cells)) for row in read_tables(data)[0].rows] == [(1, 1), (1048576, 16384)]


def test_rich_text_is_joined_without_its_pronunciation_guide():
    strings = "<si><r><t>示</t></r><r><t>例</t></r><rPh><t>shili</t></rPh></si>"
    assert cells_of(raw_xlsx('<row><c t="s"><f>A9</f><v>0</v></c></row>', strings=strings)) == [["示例"]]


@pytest.mark.parametrize(
    ("make", "code"),
    [
        (lambda: b" ,\n", "table_empty"),
        (lambda: b"%PDF-1.7 a,b", "table_format_unknown"),
        (lambda: zip_of({"word/document.xml": ""}), "table_format_unknown"),
        (lambda: xlsx({"S": ROWS})[:-30], "table_damaged"),
        (lambda: xls({"S": ROWS})[:700], "table_damaged"),
        (lambda: raw_xlsx("", prologue='<!DOCTYPE a [<!ENTITY b "c">]>'), "table_damaged"),
        (lambda: b'a,b\n1,"2\n3,4\n', "table_unclosed_quote"),
        (lambda: b"a" * (10 * 2**20 + 1), "table_too_large"),
        (lambda: b"a,b\n" * 21_000, "table_too_many_rows"),
        (lambda: raw_xlsx("<row><c><v>1</v></c></row>" * 21_000), "table_too_many_rows"),
        (lambda: raw_xlsx(" " * 51 * 2**20), "table_too_much_inside"),
        (lambda: raw_xlsx('<row><c r="XFD1"><v>1</v></c></row>' * 200), "table_too_much_inside"),
        (
            lambda: raw_xlsx('<row><c t="s"><v>0</v></c></row>' * 500, strings=f"<si><t>{'a' * 30_000}</t></si>"),
            "table_too_much_inside",
        ),
    ],
)
def test_unusable_files_are_refused_with_the_cause(make, code):
    assert refusal_of(make()).code == code


def test_csv_has_a_byte_order_mark_and_no_formula():
    data = write_csv(["a", "b"], [["=1+1", -2.5], ["0011", float("nan")]])
    assert data == b"\xef\xbb\xbfa,b\r\n'=1+1,-2.5\r\n0011,\r\n"


def test_xlsx_holds_strings_as_text_and_numbers_as_numbers():
    sheet = openpyxl.load_workbook(io.BytesIO(write_xlsx(["a"], [[*RISKY, 2.5]], title="1/2班"))).active
    assert [cell.data_type for cell in sheet[2]] == ["s"] * len(RISKY) + ["n"]
    assert (sheet.title, sheet["J2"].value) == ("1 2班", "00110001")


@given(st.lists(st.tuples(*[st.sampled_from(RISKY) | st.text("示a0 ,;\"'=-|", min_size=1).map("{}x".format)] * 2)))
def test_csv_reads_back_as_it_was_written(rows):
    rows = [[cell.strip() for cell in row] for row in rows]
    assert cells_of(write_csv(["a", "b"], rows)) == [["a", "b"], *rows]


def test_xlsx_reads_back_as_it_was_written():
    texts = ["=1+1", "#N/A", "_x0041_", "00110001", "'t Hart", "a\nb"]
    assert cells_of(write_xlsx(texts, [])) == [texts]


@given(
    st.sampled_from([xls({"S": ROWS}), xlsx({"S": ROWS}), write_csv(ROWS[0], ROWS)]),
    st.lists(st.tuples(st.integers(0, 6000), st.integers(0, 255)), max_size=6),
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(original, changes):
    data = bytearray(original)
    for position, byte in changes:
        data[position % len(data)] = byte
    with suppress(InputError):
        read_tables(bytes(data))


@given(st.integers(0, 20_000))
def test_column_letters_go_both_ways(column):
    assert column_index(column_letters(column)) == column
