"""One voice's bars, with the repeats, endings and road-map signs on their barlines."""

import re

from mused_engine.score.jianpu.draft import DraftBar
from mused_engine.score.jianpu.names import BARLINES
from mused_engine.score.jianpu.source import Source
from mused_engine.score.model import OPENING_SIGNS, Sign

MAX_PASSES = 99
_PASSES = re.compile(r"([0-9]++)(?:\.?\s*[-~]\s*([0-9]++))?")


class Barlines:
    """A barline's signs are typed after it, so some belong to the bar that it closed and some to the one it opens."""

    def __init__(self, source: Source) -> None:
        self._source = source
        self.bars: list[DraftBar] = []
        self.open = DraftBar()
        self._endings: tuple[int, ...] = ()
        self._last_pass = 0
        self.are_drawn = False

    @property
    def number(self) -> int:
        return len(self.bars) + 1

    @property
    def ending_here(self) -> DraftBar:
        return self.bars[-1] if self.bars and not self.open.notes else self.open

    def close(self) -> None:
        """Barlines with no note between them, as at the end of one line and the start of the next, are one."""
        if self.open.notes:
            self.open.endings = self.open.endings or self._endings
            self.bars.append(self.open)
            self.open = DraftBar()

    def draw(self, typed: str) -> None:
        self.close()
        self.are_drawn = True
        if typed == "|":
            return
        style = BARLINES.get(typed.strip(":"), "single")
        if typed.endswith(":"):
            self.open.repeat_start = True
            self._last_pass = 0
            if style == "final":  # `||:` is how a repeat sign looks in print
                style = "single"
        if self.bars:
            self.bars[-1].repeat_end |= typed.startswith(":")
            if style != "single":
                self.bars[-1].barline = style
        if ":" in typed or style == "final":
            self._endings = ()

    def add_sign(self, sign: Sign) -> None:
        bar = self.open if sign in OPENING_SIGNS else self.ending_here
        if sign not in bar.signs:
            bar.signs += (sign,)

    def repeat(self, times: str, offset: int) -> None:
        self.ending_here.repeat_times = self._checked(times, offset, len(self.bars))

    def open_ending(self, label: str, offset: int) -> None:
        """A label with no number, such as 结束句, is for the pass after the last one named."""
        passes: set[int] = set()
        place = offset, self.number
        for first, last in _PASSES.findall(label):
            passes.update(range(self._checked(first, *place), self._checked(last or first, *place) + 1))
            self._source.spend(len(passes))
        self._endings = tuple(sorted(passes)) or (self._checked(str(self._last_pass + 1), *place),)
        self._last_pass = self._endings[-1]

    def close_ending(self) -> None:
        if self.open.notes:
            self.open.endings = self._endings
        self._endings = ()

    def _checked(self, digits: str, offset: int, bar_number: int) -> int:
        if len(digits) > len(str(MAX_PASSES)) or not 1 <= int(digits) <= MAX_PASSES:
            cause = f"a passage can be played from 1 to {MAX_PASSES} times."
            raise self._source.error("jianpu_bad_repeat", cause, offset, bar_number, limit=MAX_PASSES)
        return int(digits)
