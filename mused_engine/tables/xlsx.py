"""XLSX, streamed. Only cells that hold something cost memory, whatever range the sheet declares."""

import posixpath
import re
from collections.abc import Callable, Iterator
from xml.parsers import expat

from mused_engine.tables.limits import MAX_FILLED_ROWS, damaged, not_a_table, too_many_rows, too_much_inside
from mused_engine.tables.model import RawRow, RawSheet, column_index
from mused_engine.tables.numbers import number_writer
from mused_engine.zips import unzip

MAX_ELEMENTS = 1_100_000
"""Enough for 20,000 rows of 25 columns, or for a column that was formatted down to the last row."""

Attributes = dict[str, str]
Element = tuple[str, Attributes, str]  # tag, attributes, text

_CHUNK_BYTES = 2**16
_MAX_TAG_BYTES = 2**20
_MAX_CELL_LENGTH = 32_767  # Excel's
_MAX_FORMATS = 1_000  # Excel allows about 250.
_WORKBOOK, _RELATIONS = "xl/workbook.xml", "xl/_rels/workbook.xml.rels"
_USED_PARTS = re.compile(r"xl/(?!calcchain\.)(?:worksheets/)?[^/]+\.xml|xl/_rels/workbook\.xml\.rels", re.IGNORECASE)
_BUILT_IN_DATES = dict.fromkeys(map(str, (14, 15, 16, 17, 22, 27, 28, 29, 30, 31, 57, 58)), "yyyy-mm-dd")
_ESCAPE = re.compile(r"_x(?![dD][89a-fA-F])([0-9A-Fa-f]{4})_")


def xlsx_sheets(data: bytes) -> Iterator[RawSheet]:
    """The sheets that are not hidden."""
    members = unzip(data, wanted=_USED_PARTS.fullmatch, damaged=damaged, too_large=too_much_inside)
    parts = {path.lower(): xml for path, xml in members}
    if _WORKBOOK not in parts:
        raise not_a_table()
    elements = sum(xml.count(b"<") - xml.count(b"</") for xml in parts.values())
    if elements > MAX_ELEMENTS:
        is_long = any(xml.count(b"</row>") > MAX_FILLED_ROWS for xml in parts.values())
        raise too_many_rows() if is_long else too_much_inside()
    book = list(_elements(parts[_WORKBOOK], {"sheet", "workbookPr"}))
    paths = {
        relation.get("Id"): posixpath.join("/xl", relation.get("Target", "")).lower()[1:]
        for _, relation, _ in _elements(parts.get(_RELATIONS, b""), {"Relationship"})
    }
    from_1904 = any(attributes.get("date1904") in ("1", "true") for _, attributes, _ in book)
    strings = _shared_strings(parts.get("xl/sharedstrings.xml", b""))
    writers = _number_writers(parts.get("xl/styles.xml", b""), from_1904)
    for _, sheet, _ in book:
        relation_id = next((value for key, value in sheet.items() if key.endswith(":id")), "")
        # Popped, so that a thousand sheets cannot name one part and have it parsed a thousand times.
        if sheet.get("state", "visible") == "visible" and (xml := parts.pop(paths.get(relation_id, ""), None)):
            if _filled_rows(xml) > MAX_FILLED_ROWS:
                raise too_many_rows()
            yield sheet.get("name", ""), _rows(xml, strings, writers)


def _filled_rows(xml: bytes) -> int:
    """Counted without parsing, which makes the refusal of a long sheet quick."""
    return sum(b"</v>" in row or b"</t>" in row for row in xml.split(b"</row>"))


def _elements(xml: bytes, tags: set[str]) -> Iterator[Element]:
    """The elements with these tags as they open, except that `v` and `t`, which hold text, come as they close."""
    found: list[Element] = []
    pieces: list[str] = []

    def start(name: str, attributes: Attributes) -> None:
        tag = name.rpartition(":")[2]
        if tag == "v" or tag == "t":
            pieces.clear()
            parser.EndElementHandler = end_text
        elif tag in tags:
            found.append((tag, attributes, ""))

    def end_text(name: str) -> None:
        found.append((name[-1], {}, "".join(pieces)))
        parser.EndElementHandler = None

    def refuse_entities(*_: object) -> None:
        raise damaged()

    parser = expat.ParserCreate()
    parser.buffer_text = True
    parser.StartElementHandler, parser.CharacterDataHandler = start, pieces.append
    parser.StartDoctypeDeclHandler = refuse_entities
    for offset in range(0, len(xml), _CHUNK_BYTES):
        try:
            parser.Parse(xml[offset : offset + _CHUNK_BYTES], offset + _CHUNK_BYTES >= len(xml))
        except (expat.ExpatError, LookupError, ValueError) as error:
            raise damaged() from error
        if offset - parser.CurrentByteIndex > _MAX_TAG_BYTES and parser.CurrentByteIndex >= 0:
            raise too_much_inside()
        yield from found
        found.clear()


def _shared_strings(xml: bytes) -> list[str]:
    strings: list[list[str]] = []
    is_pronunciation = False
    for tag, _, text in _elements(xml, {"si", "rPh"}):
        if tag == "si":
            strings.append([])
        elif strings and not is_pronunciation:
            strings[-1].append(text)
        is_pronunciation = tag == "rPh"
    return [_unescape("".join(runs)) for runs in strings]


def _unescape(text: str) -> str:
    return _ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), text) if "_x" in text else text


def _number_writers(xml: bytes, from_1904: bool) -> dict[str, Callable[[float], str]]:
    """By the number of the cell style."""
    formats, format_ids, section = dict(_BUILT_IN_DATES), [], ""
    for tag, attributes, _ in _elements(xml, {"numFmts", "numFmt", "cellXfs", "cellStyleXfs", "xf", "dxfs"}):
        if tag not in ("numFmt", "xf"):
            section = tag
        elif section == "numFmts" and len(formats) < _MAX_FORMATS:
            formats[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif section == "cellXfs":
            format_ids.append(attributes.get("numFmtId", ""))
    writers = {format_id: number_writer(code, from_1904=from_1904) for format_id, code in formats.items()}
    return {str(style): writers[format_id] for style, format_id in enumerate(format_ids) if format_id in writers}


def _rows(xml: bytes, strings: list[str], writers: dict[str, Callable[[float], str]]) -> Iterator[RawRow]:
    plain = number_writer("", from_1904=False)

    def value_of(cell: Attributes, text: str) -> str:
        match cell.get("t", "n"):
            case "s":
                return strings[int(text)]
            case "n":
                return writers.get(cell.get("s", "0"), plain)(float(text))
            case "b":
                return "FALSE" if text == "0" else "TRUE"
        return _unescape(text)

    number, column = 0, -1
    cells: list[str] = []
    cell: Attributes = {}
    try:
        for tag, attributes, text in _elements(xml, {"row", "c"}):
            if tag == "c":
                cell = attributes
                column = column_index(cell["r"].rstrip("0123456789")[:3]) if "r" in cell else column + 1
            elif tag == "row":
                if cells:
                    yield number, cells
                number, column, cells = int(attributes.get("r", number + 1)), -1, []
            elif value := text and value_of(cell, text):
                cells += [""] * (column + 1 - len(cells))
                cells[column] += value  # Rich text comes in several runs.
                if len(cells[column]) > _MAX_CELL_LENGTH:
                    raise too_much_inside()
    except (ValueError, IndexError) as error:
        raise damaged() from error
    yield number, cells
