"""Following repeats, endings, D.C., D.S., coda and fine.

The conventions: a closing repeat sign without an opening one goes back to the end of the repeat before it, or to the
start. A D.C. or D.S. is taken once, after any repeat around it. On the way back through, repeats are not taken and
the last ending is played. Bars are counted from 0 here, and from 1 in warnings.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import MAX_NOTES, Bar, Sign

MAX_BARS = MAX_NOTES
"""The most bars that a piece may have, after repeats. It stops what the limit on notes cannot: endless empty bars."""


@dataclass(eq=False)
class _Repeat:
    """A repeated passage with its endings."""

    first: int
    last: int
    passes: int
    has_endings: bool
    current: int = 1


class RoadMap:
    """The signs of a score, joined up. `warnings` names those that lead nowhere."""

    def __init__(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.warnings: list[Notice] = []
        self._repeat_of: dict[int, _Repeat] = {}  # by the bars that close it or lie under its endings
        self._jumps: dict[int, int] = {}  # from a D.C. or D.S.
        self._leaps: dict[int, int] = {}  # to a coda
        self._join_repeats()
        self._join_jumps()
        self._join_codas()

    def walk(self) -> Iterator[int]:
        """The bars in the order they are played."""
        jumps, index = self._jumps.copy(), 0
        returning_to = -1  # the D.C. or D.S. that was just taken
        for _ in range(2 * MAX_BARS):  # Skipped endings take steps too.
            if index >= len(self.bars):
                return
            bar, repeat, following = self.bars[index], self._repeat_of.get(index), index + 1
            returning = index <= returning_to
            if repeat and returning:
                repeat.current = repeat.passes
            if not repeat or not repeat.has_endings or repeat.current in (bar.endings or (1,)):
                yield index
                if returning and Sign.FINE in bar.signs:
                    return
                if returning and index in self._leaps:
                    following, returning_to = self._leaps[index], -1
                elif repeat and bar.repeat_times and repeat.current < repeat.passes:
                    repeat.current += 1
                    index = repeat.first
                    continue
                elif index in jumps:
                    following, returning_to = jumps.pop(index), index
            if repeat and index == repeat.last:
                repeat.current = 1
            index = following
        raise too_many_bars()

    def _join_repeats(self) -> None:
        opened: list[int] = []
        start = index = 0
        while index < len(self.bars):
            bar = self.bars[index]
            if bar.repeat_start:
                opened.append(index)
            if bar.endings or bar.repeat_times:
                closing = range(index, self._last_ending(index) + 1)
                passes = max(max((self.bars[i].repeat_times, *self.bars[i].endings)) for i in closing)
                repeat = _Repeat(opened.pop() if opened else start, closing[-1], passes, bool(bar.endings))
                self._repeat_of.update(dict.fromkeys(closing, repeat))
                start = index = closing.stop
            else:
                index += 1
        for index in opened[:1]:
            message = f"The repeat that opens in bar {index + 1} never closes, so it is played once."
            self.warnings.append(Notice("repeat_not_closed", message, {"bar": index + 1}))

    def _last_ending(self, first: int) -> int:
        """The last bar of the set of endings that starts at `first`; `first` itself if there is none."""
        last, seen = first, set(self.bars[first].endings)
        for index in range(first + 1, len(self.bars) if seen else 0):
            bar, previous = self.bars[index], self.bars[last]
            if bar.repeat_start or (bar.endings != previous.endings and not seen.isdisjoint(bar.endings)):
                break
            if bar.endings:
                last = index
                seen.update(bar.endings)
            elif previous.repeat_times or max(seen) > 1:
                break
            elif bar.repeat_times:
                last = index  # A first ending's bracket is often drawn shorter than the ending.
        return last

    def _join_jumps(self) -> None:
        segno = None
        for index, bar in enumerate(self.bars):
            if Sign.SEGNO in bar.signs:
                segno = index
            if Sign.DA_CAPO in bar.signs:
                self._jumps[index] = 0
            elif Sign.DAL_SEGNO in bar.signs and segno is not None:
                self._jumps[index] = segno
            elif Sign.DAL_SEGNO in bar.signs:
                message = f"The D.S. in bar {index + 1} has no segno before it, so it is ignored."
                self.warnings.append(Notice("segno_missing", message, {"bar": index + 1}))

    def _join_codas(self) -> None:
        exits = [index for index, bar in enumerate(self.bars) if Sign.TO_CODA in bar.signs]
        codas = [index for index, bar in enumerate(self.bars) if Sign.CODA in bar.signs]
        if not exits and len(codas) > 1:
            exits = [codas.pop(0) - 1]  # The same sign often stands for both "to coda" and the coda.
        for index in () if exits else codas:
            message = f'No "to coda" leads to the coda in bar {index + 1}, so the bars are played in order.'
            self.warnings.append(Notice("to_coda_missing", message, {"bar": index + 1}))
        later = iter(codas)
        coda = next(later, None)
        for index in exits:
            while coda is not None and coda <= index:
                coda = next(later, None)
            if coda is None:
                message = f'The "to coda" in bar {index + 1} has no coda after it, so it is ignored.'
                self.warnings.append(Notice("coda_missing", message, {"bar": index + 1}))
            else:
                self._leaps[index] = coda


def too_many_bars() -> InputError:
    return InputError("too_many_bars", f"With its repeats the piece has more than {MAX_BARS:,} bars.", limit=MAX_BARS)
