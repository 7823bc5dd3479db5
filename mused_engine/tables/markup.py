"""The web pages and Excel 2003 XML that many school systems export under the name `.xls`."""

import html
import re
from collections.abc import Iterator

from mused_engine.tables.limits import MAX_CELLS, MAX_FILLED_ROWS, too_many_rows, too_much_inside
from mused_engine.tables.model import RawRow

_TAG = re.compile(r"<(/?)(?:\w{1,9}:)?([\w!?]++)([^<>]*+)>")
_ROW_TAG = re.compile(r"<(?:tr|(?:ss:)?row)\b", re.IGNORECASE)
_NUMBER = re.compile(r"""\b(colspan|rowspan|mergeacross|mergedown|index)=["']?(\d{1,3})\b""")
_MAX_TAGS = 500_000  # 20,000 rows of a dozen columns
_ROW_TAGS, _CELL_TAGS = ("tr", "row"), ("td", "th", "cell")


def is_markup(text: str) -> bool:
    return text.lstrip().startswith("<") and _ROW_TAG.search(text) is not None


def markup_rows(text: str) -> Iterator[RawRow]:
    """The rows of all its tables. A merged cell's text stands in its first row and column."""
    if len(_ROW_TAG.findall(text)) > MAX_FILLED_ROWS:
        raise too_many_rows()
    if text.count("<") > _MAX_TAGS:
        raise too_much_inside()
    covered_to: dict[int, int] = {}  # for a column, the last row of a cell that is merged downwards
    cell_count = 0
    for number, row in enumerate(_cells_by_row(text), 1):
        cells: list[str] = []
        for attributes, pieces in row:
            numbers = {name: int(value) for name, value in _NUMBER.findall(attributes.lower())}
            while covered_to.get(len(cells), 0) >= number or len(cells) < numbers.get("index", 0) - 1:
                cells.append("")
            across = numbers.get("colspan", 1) - 1 + numbers.get("mergeacross", 0)
            if down := numbers.get("rowspan", 1) - 1 + numbers.get("mergedown", 0):
                covered_to |= dict.fromkeys(range(len(cells), len(cells) + across + 1), number + down)
            cells += [html.unescape(" ".join("".join(pieces).split())), *[""] * across]
            if cell_count + len(cells) > MAX_CELLS:
                raise too_much_inside()
        cell_count += len(cells)
        yield number, cells


def _cells_by_row(text: str) -> list[list[tuple[str, list[str]]]]:
    """Each cell's attributes and pieces of text. Closing tags may be left out, as HTML allows."""
    rows: list[list[tuple[str, list[str]]]] = []
    pieces: list[str] = []
    position = 0
    for match in _TAG.finditer(text):
        pieces.append(text[position : match.start()])
        position = match.end()
        closes, tag = match[1], match[2].lower()
        if tag == "br":
            pieces.append(" ")
        elif tag in (*_ROW_TAGS, *_CELL_TAGS, "table", "comment"):
            pieces = []
            if tag in _ROW_TAGS and not closes:
                rows.append([])
            elif tag in _CELL_TAGS and rows and not closes:
                rows[-1].append((match[3], pieces))
    return rows
