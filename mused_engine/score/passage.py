"""The notes that someone is asked to perform: one part or line of a score, or some bars of it, as played."""

import re
from dataclasses import dataclass
from itertools import groupby

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from mused_engine.arrays import Floats
from mused_engine.assessment import NoteResult, Verdict
from mused_engine.errors import InputError
from mused_engine.score.lines import can_split, take_apart
from mused_engine.score.model import QUARTER, Line, Mark, Part, Score
from mused_engine.score.playing import PlayedBar, PlayedNote, perform
from mused_engine.score.reading import NoteId
from mused_engine.score.tune import melody_of
from mused_engine.text import fold


@dataclass(frozen=True, eq=False)
class Passage:
    """A row for each sounding pitch, in order of onset. A chord has a row for each tone; a grace note has no length."""

    ids: tuple[str, ...]  # "part.line.note" in the score
    bars: NDArray[np.int64]  # written positions, from 1
    onsets_beats: Floats  # quarter notes from the start of the piece as played
    durations_beats: Floats
    onsets_s: Floats  # from the start of the passage's first bar, at the set tempo
    durations_s: Floats
    pitches: Floats
    marks: tuple[tuple[Mark, ...], ...] = ()  # each row's signs, or empty for a passage without any

    def __len__(self) -> int:
        return len(self.ids)

    def unheard(self, row: int, verdict: Verdict) -> NoteResult:
        """The result for a note with nothing to measure."""
        written = self.ids[row], int(self.bars[row]), float(self.onsets_beats[row]), float(self.pitches[row])
        return NoteResult(*written, verdict, None, None, None, None, None, ())

    def marked(self, *marks: Mark) -> NDArray[np.bool_]:
        """Which rows have any of these signs."""
        return np.array([any(mark in own for mark in marks) for own in self.marks] or [False] * len(self))


def passage_of(
    score: Score,
    *,
    part: int = 0,
    line: int | None = None,
    other_hand: int | None = None,
    bars: tuple[int, int] | None = None,
    speed: float = 1.0,
) -> Passage:
    """`part` and `line` count from 0, as does `other_hand`, a second part for the same player.

    `bars` are the first and last written positions; `speed` multiplies the tempo.
    """
    if not 0 <= part < len(score.parts):
        raise InputError("part_out_of_range", f"The score has no part {part + 1}.", part=part + 1)
    if not 0 < speed < np.inf:
        raise InputError("passage_bad_speed", "The speed must be above zero.")
    performance = perform(score)
    played = performance.bars if bars is None else played_between(performance.bars, *bars, count=len(score.bars))
    notes = performance.parts[part] if line is None else _notes_of_line(score, part, line)
    if other_hand is not None:
        notes = tuple(sorted(notes + performance.parts[other_hand], key=lambda note: (note.onset, note.id.part)))
    start, end = (played[0].onset, played[-1].onset + played[-1].duration) if played else (0, 0)
    notes = tuple(note for note in notes if start <= note.onset < end)
    if not any(note.duration for note in notes):
        raise InputError("passage_empty", "This part has no notes in these bars.")

    onsets = np.array([note.onset for note in notes])
    ends = np.minimum(onsets + [note.duration for note in notes], end)
    places = np.searchsorted([bar.onset for bar in played], onsets, side="right") - 1
    return Passage(
        ids=tuple(".".join(map(str, note.id)) for note in notes),
        bars=np.array([bar.position for bar in played])[places],
        onsets_beats=onsets / QUARTER,
        durations_beats=(ends - onsets) / QUARTER,
        onsets_s=(performance.seconds(onsets) - performance.seconds(start)) / speed,
        durations_s=(performance.seconds(ends) - performance.seconds(onsets)) / speed,
        pitches=np.array([note.pitch for note in notes], np.float64),
        marks=tuple(score.parts[note.id.part].lines[note.id.line].notes[note.id.note].marks for note in notes),
    )


def played_between(played: tuple[PlayedBar, ...], first: int, last: int, *, count: int) -> tuple[PlayedBar, ...]:
    """The fullest stretch that stays within these bars, with any repeat that lies wholly inside them."""
    if not 1 <= first <= last <= count:
        message = f"Bars {first} to {last} are not a range within the score's {count} bars."
        raise InputError("bars_out_of_range", message, first=first, last=last, bars=count)
    stretches = [tuple(bars) for inside, bars in groupby(played, lambda bar: first <= bar.position <= last) if inside]
    if not stretches:
        return ()
    stretch = max(stretches, key=lambda bars: len({bar.position for bar in bars}))
    positions = [bar.position for bar in stretch]
    start, stop = positions.index(min(positions)), len(positions) - positions[::-1].index(max(positions))
    return stretch[start:stop] or stretch


def _notes_of_line(score: Score, part: int, line: int) -> tuple[PlayedNote, ...]:
    """A line that was taken out of chords is not in the score, so its notes are named after those they came from."""
    chosen = _line_of(score.parts[part], line)
    written = sorted(enumerate(score.parts[part].lines), key=lambda numbered: numbered[0] == line)
    sources = {
        (note.onset, note.duration, tone.pitch): NoteId(part, line_index, note_index)
        for line_index, each in written
        for note_index, note in enumerate(each.notes)
        for tone in note.tones
    }
    (notes,) = perform(replace(score, parts=(Part((chosen,)),))).parts
    origins = (chosen.notes[note.id.note] for note in notes)
    return tuple(
        note._replace(id=sources[origin.onset, origin.duration, note.pitch])
        for note, origin in zip(notes, origins, strict=True)
    )


def _line_of(part: Part, line: int) -> Line:
    lines = take_apart(part) if can_split(part) or len(part.lines) == 1 else part.lines
    if not 0 <= line < len(lines):
        message = f"There is no line {line + 1} in this part, which has {len(lines)}."
        raise InputError("line_out_of_range", message, line=line + 1, lines=len(lines))
    return lines[line]


def find_part(score: Score, name: str | None) -> tuple[int, int | None]:
    """The part and line, from 0, that a person means by "Alto", "2" or "Women:1". No name means the tune's part."""
    if name is None or not (wanted := fold(name)):
        return _part_with_tune(score), None
    names = [fold(part.name) for part in score.parts]
    line = None
    if wanted not in names and (split := re.fullmatch(r"(.*?) ?: ?([0-9]{1,6})", wanted)):
        wanted, line = split[1], int(split[2]) - 1
    found = (
        [index for index, each in enumerate(names) if each == wanted]
        or [index for index in range(len(names)) if str(index + 1) == wanted]
        or [index for index, each in enumerate(names) if each.startswith(wanted)]
    )
    choices = ", ".join(f"{number} {part.name}".strip() for number, part in enumerate(score.parts, 1))
    if not found:
        message = f'The score has no part "{name}". Give one of these names or numbers: {choices}'
        raise InputError("part_unknown", message, name=name, choices=choices)
    if len(found) > 1:
        message = f'More than one part is called "{name}". Give its number: {choices}'
        raise InputError("part_ambiguous", message, name=name, choices=choices)
    if line is not None:
        _line_of(score.parts[found[0]], line)
    return found[0], line


def _part_with_tune(score: Score) -> int:
    if len(score.parts) < 2:
        return 0
    performance, melody = perform(score), melody_of(score).notes
    tune = set(zip(melody["onset_s"], melody["pitch"], strict=True))

    def likeness(notes: tuple[PlayedNote, ...]) -> float:
        """A piano that doubles the tune has all of its notes, but others too."""
        onsets_s = performance.seconds([note.onset for note in notes]).astype(np.float32)
        own = set(zip(onsets_s, np.array([note.pitch for note in notes], np.float32), strict=True))
        return len(own & tune) + 1 / (len(own) + 2)

    return int(np.argmax([likeness(notes) for notes in performance.parts]))
