"""Barlines, with their repeat signs and endings."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from mused_engine.score.model import Sign
from mused_engine.score.musicxml.draft import DraftBar, number
from mused_engine.score.musicxml.vocabulary import BAR_STYLES
from mused_engine.score.road_map import MAX_BARS, too_many_bars

_BARLINES = {style: barline for barline, style in BAR_STYLES.items()}
_PASSES = re.compile(r"([0-9]+)(?:\.? ?[-–~] ?([0-9]+))?")
_MAX_ENDINGS = 99


class Barlines:
    """Reads one part's barlines into the bars that all parts share."""

    def __init__(self, bars: defaultdict[int, DraftBar]) -> None:
        self._bars = bars
        self._passes: tuple[int, ...] = ()
        self._bracket_ends = False

    def read(self, barline: Element, index: int, *, is_left: bool) -> None:
        closed, opened = (index - 1, index) if is_left else (index, index + 1)
        if style := _BARLINES.get(barline.findtext("bar-style", "")):
            self._bars[closed].barline = style
        for repeat in barline.findall("repeat"):
            if repeat.get("direction") == "forward":
                self._bars[opened].repeat_start = True
            else:
                times = number(repeat.get("times") or "2", "repeat", index)
                if times > MAX_BARS:
                    raise too_many_bars()
                self._bars[closed].repeat_times = max(int(times), 1)
            self._end_bracket(at_once=is_left)
        for ending in barline.findall("ending"):
            if ending.get("type") == "start":
                self._passes = _passes(ending) or (max(self._bars[index - 1].endings, default=0) + 1,)
            else:
                self._passes = self._passes or _passes(ending)
                self._end_bracket(at_once=is_left)
        for sign in (Sign.SEGNO, Sign.CODA):
            if barline.find(sign) is not None:
                self._bars[opened].signs[sign] = 0

    def close_bar(self, index: int) -> None:
        bar = self._bars[index]
        bar.endings = bar.endings or self._passes
        if self._bracket_ends:
            self._passes, self._bracket_ends = (), False

    def _end_bracket(self, *, at_once: bool) -> None:
        if at_once:
            self._passes = ()
        else:
            self._bracket_ends = True


def _passes(ending: Element) -> tuple[int, ...]:
    """From the `number`, or from the printed label, such as "1.-3.", where that says more."""
    stated, printed = (_listed(text[:200]) for text in (ending.get("number", ""), ending.text or ""))
    return tuple(sorted(printed if printed > stated else stated))


def _listed(text: str) -> set[int]:
    ranges = ((max(int(first), 1), min(int(last or first), _MAX_ENDINGS)) for first, last in _PASSES.findall(text))
    return {each for first, last in ranges for each in range(first, last + 1)}
