"""Music as it is timed, before it is notation: what a MIDI file or a melody list holds."""

from dataclasses import dataclass, field
from typing import NamedTuple

from mused_engine.score.model import Instrument, Metre, Syllable, Tempo


class TimedNote(NamedTuple):
    """Times are in ticks, and may fall anywhere."""

    onset: int
    end: int
    pitch: float
    lyric: Syllable | None = None


@dataclass(frozen=True)
class TimedPart:
    notes: list[TimedNote]  # in order of onset; never empty
    name: str = ""
    instrument: Instrument = "voice"
    drums: bool = False
    two_hands: bool = False  # whether it may be split between two staves


@dataclass(frozen=True)
class TimedPiece:
    parts: list[TimedPart]
    tempos: tuple[Tempo, ...]  # the first is at 0
    resolution: int  # the ticks in one step of the source's clock, to which its times were rounded
    metres: dict[int, Metre] = field(default_factory=dict)  # by onset
    keys: dict[int, int] = field(default_factory=dict)  # fifths, by onset
