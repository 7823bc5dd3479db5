"""A score in the forms that the page draws and plays."""

import msgspec

from mused_engine.errors import Notice
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.lines import can_split
from mused_engine.score.sheet.bars import sheet_of
from mused_engine.score.sheet.structs import Sheet


class Preview(msgspec.Struct):
    sheet: Sheet
    warnings: tuple[Notice, ...]
    spans: dict[str, tuple[int, int]]  # where each note is in the text, in code points
    splittable_parts: list[int]  # those with two sung lines


def preview(jianpu: str) -> Preview:
    reading = read_jianpu_score(jianpu)
    spans = {f"{part}.{line}.{note}": span for (part, line, note), span in reading.spans.items()}
    splittable = [index for index, part in enumerate(reading.score.parts) if can_split(part)]
    return Preview(sheet_of(reading.score), reading.warnings, spans, splittable)
