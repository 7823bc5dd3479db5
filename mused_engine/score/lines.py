"""Taking apart the sung lines that share a staff, whether they are written as voices or as chords."""

from bisect import bisect_right
from collections.abc import Sequence
from operator import attrgetter

from msgspec.structs import replace

from mused_engine.score.model import Line, Note, Part, Score, Tone

_LINE_SHARE = 0.25
"""A third note in fewer of the chords than this is a passing division, not a line of its own."""
_onset = attrgetter("onset")


def is_sung(part: Part) -> bool:
    return part.instrument == "voice" or any(note.lyrics for line in part.lines for note in line.notes)


def can_split(part: Part) -> bool:
    """Whether the part is sung, and by more than one line."""
    return is_sung(part) and sum(map(_count_singers, _staves(part.lines))) > 1


def split_part(score: Score, part_index: int) -> Score:
    """The score with one part for each sung line of that one: "Women" becomes "Women:1" and "Women:2"."""
    part = score.parts[part_index]
    if not can_split(part):
        return score
    name = part.name or str(part_index + 1)
    parts = (Part((line,), f"{name}:{number}", part.instrument) for number, line in enumerate(take_apart(part), 1))
    return replace(score, parts=(*score.parts[:part_index], *parts, *score.parts[part_index + 1 :]))


def take_apart(part: Part) -> tuple[Line, ...]:
    """From the top down. A note that stands alone on its staff goes to every line there, and words are shared."""
    wordiest = max(part.lines, key=count_syllables, default=Line(()))
    lines = (
        _with_words(line, wordiest) if 2 * count_syllables(line) < count_syllables(wordiest) else line
        for line in part.lines
    )
    return tuple(Line(_untie_loose_ends(notes)) for staff in _staves(tuple(lines)) for notes in _divide(staff))


def _staves(lines: Sequence[Line]) -> list[list[Line]]:
    sounding = [line for line in lines if any(note.tones for note in line.notes)]
    return [[line for line in sounding if line.staff == staff] for staff in sorted({line.staff for line in sounding})]


def _count_singers(staff: list[Line]) -> int:
    sizes = sorted((len(note.tones) for note in staff[0].notes if note.tones), reverse=True)
    return max(len(staff), min(2, sizes[0]), sizes[int(len(sizes) * _LINE_SHARE)])


def _divide(staff: list[Line]) -> list[list[Note]]:
    """Each voice's notes are dealt out between its own line and those that have nothing else at the time."""
    lines = [list(line.notes) for line in staff] + [[] for _ in range(_count_singers(staff) - len(staff))]
    for own, voice in enumerate(staff):
        typed = set(voice.notes)
        lines[own] = [note for note in lines[own] if note not in typed]
        dealt = [notes.copy() for notes in lines]
        for note in voice.notes:
            singers = [index for index, notes in enumerate(lines) if not _is_busy(notes, note)]
            for place, index in enumerate(singers):
                dealt[index].append(replace(note, tones=_share(note.tones, place, len(singers))))
        lines = [sorted(notes, key=_onset) for notes in dealt]
    return lines


def _is_busy(notes: Sequence[Note], during: Note) -> bool:
    index = bisect_right(notes, during.onset + max(during.duration - 1, 0), key=_onset) - 1
    while index > 0 and not notes[index].duration:
        index -= 1
    return index >= 0 and notes[index].onset + notes[index].duration > during.onset


def _share(tones: tuple[Tone, ...], place: int, singers: int) -> tuple[Tone, ...]:
    """The tones of the singer at `place` from the top. The lowest singer keeps any that are left over."""
    index = max(len(tones) - 1 - place, 0)
    return tones[: index + 1] if place == singers - 1 else tones[index : index + 1]


def _untie_loose_ends(notes: list[Note]) -> tuple[Note, ...]:
    """A unison tied into a chord is held by one line, while the other moves."""
    following: set[float] = set()
    untied = []
    for note in reversed(notes):
        tones = tuple(replace(tone, tied=tone.tied and tone.pitch in following) for tone in note.tones)
        untied.append(replace(note, tones=tones))
        if note.duration:
            following = {tone.pitch for tone in tones}
    return tuple(reversed(untied))


def count_syllables(line: Line) -> int:
    return sum(bool(note.lyrics) for note in line.notes)


def _with_words(line: Line, source: Line) -> Line:
    """Each syllable goes to the first note that starts while it is being sung."""
    syllables = [note for note in source.notes if note.lyrics]
    worded: list[Note] = []
    taken = -1
    is_held = False
    for note in line.notes:
        index = bisect_right(syllables, note.onset, key=_onset) - 1
        takes_one = bool(note.tones and note.duration) and not is_held and index > taken
        worded.append(replace(note, lyrics=note.lyrics or syllables[index].lyrics) if takes_one else note)
        taken = index if takes_one else taken
        is_held = any(tone.tied for tone in note.tones) if note.duration else is_held
    return Line(tuple(worded), line.staff)
