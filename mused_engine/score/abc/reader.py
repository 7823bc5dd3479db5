"""Reading an ABC file, which holds one tune or a book of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, pairwise
from typing import NamedTuple

from mused_engine.errors import InputError, Notice
from mused_engine.score.abc.draft import MAX_WARNINGS, Budget
from mused_engine.score.abc.tune import Tune
from mused_engine.score.reading import Reading

_TUNE_COST = 50
"""Starting and finishing a tune takes about as long as reading this many signs."""
_HEADER_CHARACTERS = 10_000
_TUNE_START = re.compile(r"^[ \t]{0,9}X ?[:：](?![|:])", re.MULTILINE)
_SHARED_FIELD = re.compile(r"^(?:[MLCO]:|(?:%%|I:)propagate-accidentals).*", re.MULTILINE)


class TuneText(NamedTuple):
    text: str
    line: int  # of the file, at which it starts
    shared: str  # the fields of the file's header, which hold for every tune


def split_tunes(text: str) -> Iterator[TuneText]:
    """A text with no `X:` is one tune."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\0", " ").replace("\ufeff", " ")
    first = _TUNE_START.search(text)
    begin = first.start() if first else 0
    shared = "\n".join(_SHARED_FIELD.findall(text, 0, min(begin, _HEADER_CHARACTERS)))
    later = (found.start() for found in _TUNE_START.finditer(text, first.end() if first else 0))
    line = 1 + text.count("\n", 0, begin)
    for start, end in pairwise(chain([begin], later, [len(text)])):
        yield TuneText(text[start:end], line, shared)
        line += text.count("\n", start, end)


def read_tune(text: TuneText, budget: Budget | None = None) -> Reading:
    budget = budget or Budget()
    budget.spend(_TUNE_COST)
    tune = Tune(budget)
    tune.read(text.shared, 1)
    tune.read(text.text, text.line)
    return tune.finish()


def read_abc(text: str) -> Reading:
    """The first tune, with a warning when there are more."""
    tunes = split_tunes(text)
    reading = read_tune(next(tunes))
    if next(tunes, None) is None:
        return reading
    notice = Notice("abc_more_tunes", "The file has several tunes, and this is the first.")
    return replace(reading, warnings=(notice, *reading.warnings))


def read_abc_book(text: str) -> list[Reading]:
    """Every tune. One that cannot be read is left out, and a warning on the first says why."""
    budget = Budget()
    readings: list[Reading] = []
    faults: list[tuple[int, InputError]] = []
    for tune in split_tunes(text):
        try:
            readings.append(read_tune(tune, budget))
        except InputError as error:
            if budget.signs_left < 0:
                raise
            faults.append((tune.line, error))
    if not readings:
        raise faults[0][1]
    notices = []
    for line, fault in faults[:MAX_WARNINGS]:
        notices += [Notice("abc_tune_skipped", f"The tune at line {line} was left out.", {"line": line}), fault.notice]
    return [replace(readings[0], warnings=(*notices, *readings[0].warnings)), *readings[1:]]
