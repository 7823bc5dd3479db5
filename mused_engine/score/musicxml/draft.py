"""Notes and bars while they are being read, and the numbers in their XML."""

from dataclasses import dataclass, field
from math import inf, nan

from mused_engine.errors import InputError
from mused_engine.score.model import Barline, Mark, Sign, Syllable, Tone, Tuplet


@dataclass(slots=True, eq=False)
class DraftNote:
    bar: int
    onset: int  # from the start of its bar, until the bars' lengths are known
    duration: int
    voice: str
    staff: int
    tones: list[Tone] = field(default_factory=list)
    unpitched: bool = False
    is_cue: bool = False
    tuplet: Tuplet | None = None
    tie_ends: tuple[float, ...] = ()  # the pitches that a tie is said to reach
    slurs: list[tuple[str, str]] = field(default_factory=list)  # each one's type and number
    lyrics: dict[int, Syllable] = field(default_factory=dict)  # by verse
    marks: list[Mark] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    before: list["DraftNote"] | None = None  # grace notes
    after: list["DraftNote"] | None = None

    @property
    def end(self) -> int:
        return self.onset + self.duration


@dataclass(slots=True)
class DraftBar:
    """What all the parts say about one bar."""

    lengths: set[int] = field(default_factory=set)  # as the parts have it
    sounding_end: int = 0
    repeat_start: bool = False
    repeat_times: int = 0
    endings: tuple[int, ...] = ()
    signs: dict[Sign, int] = field(default_factory=dict)  # with where in the bar each stands
    barline: Barline = "single"
    tempos: dict[int, float] = field(default_factory=dict)  # by where in the bar


def number_or_nan(text: str | None) -> float:
    try:
        return float(text or "")
    except ValueError:
        return nan


def number(text: str | None, name: str, bar: int, low: float = 0, high: float = inf) -> float:
    """The value of the element or attribute `name`, in the bar with this index."""
    value = number_or_nan(text)
    if not low <= value <= high:
        raise bad_value(text, name, bar)
    return value


def bad_value(text: str | None, name: str, bar: int) -> InputError:
    value = (text or "").strip()[:20]
    message = f'In bar {bar + 1}, <{name}> cannot be "{value}".'
    return InputError("musicxml_bad_value", message, bar=bar + 1, name=name, value=value)
