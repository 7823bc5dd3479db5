"""Sorting a part's notes into lines that never overlap."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from operator import attrgetter
from typing import Literal

from msgspec.structs import replace

from mused_engine.errors import InputError
from mused_engine.score.model import Bar, Line, Note, Tone, Tuplet
from mused_engine.score.musicxml.draft import DraftNote
from mused_engine.score.musicxml.part_reader import Placed, attach

MAX_LINES = 64
"""In one part. An organ piece needs about a dozen."""

_onset, _pitch = attrgetter("onset"), attrgetter("pitch")
_Chain = list[tuple[DraftNote, Tone]]


def lines_of(notes: list[DraftNote], loose: list[Placed], bars: Sequence[Bar]) -> tuple[Line, ...]:
    """A line for each voice, from the top staff down. Cue notes, which nobody plays, get lines of their own."""
    notes = [note for note in notes if note.tones or note.unpitched or note.onset < bars[note.bar].duration]
    for note in notes:
        bar = bars[note.bar]
        start = note.onset if note.onset < bar.duration else 0
        note.onset, note.duration = bar.onset + start, min(note.duration, bar.duration - start)
    notes.sort(key=_onset)
    _attach_loose(loose, notes, bars)
    held_across = _ties_across_voices(notes)
    voices = defaultdict(list)
    for note in notes:
        if note.voice:
            voices[note.is_cue, len(note.voice), note.voice].append(note)
    drafts = [line for key in sorted(voices) for run in _by_staff(voices[key]) for line in _spread([[n] for n in run])]
    drafts += _spread(held_across)
    if len(drafts) > MAX_LINES:
        raise _too_many_lines()
    lines = (Line(tuple(_notes(line, bars)), Counter(n.staff for n in line).most_common(1)[0][0]) for line in drafts)
    return tuple(sorted(lines, key=attrgetter("staff"))) or (Line(()),)


def _attach_loose(loose: list[Placed], notes: list[DraftNote], bars: Sequence[Bar]) -> None:
    staves = defaultdict(list)
    for note in notes if loose else ():
        staves[note.staff].append(note)
    for placed in loose if notes else ():
        near = staves[placed.staff] or notes
        index = bisect_right(near, bars[placed.bar].onset + placed.onset, key=_onset)
        attach(placed.direction, near[max(index - 1, 0)])


def _ties_across_voices(notes: list[DraftNote]) -> list[list[DraftNote]]:
    """Takes out each held tone that passes from one voice to another, since the model ties only within a line."""
    if not any(note.tie_ends for note in notes):
        return []
    struck = {(note.voice, note.onset, tone.pitch) for note in notes for tone in note.tones}
    chains: list[_Chain] = []
    arriving: dict[tuple[str, int, float], _Chain] = {}  # by voice, which is "" where the tie must leave its own
    for note in notes:
        for tone in note.tones if note.duration else ():
            chain = arriving.pop((note.voice, note.onset, tone.pitch), None)
            if not chain and tone.pitch in note.tie_ends:
                chain = arriving.pop(("", note.onset, tone.pitch), None)
            if not chain and tone.tied:
                chains.append(chain := [])
            if chain is not None:
                chain.append((note, tone))
                if tone.tied:
                    voice = note.voice if (note.voice, note.end, tone.pitch) in struck else ""
                    arriving[voice, note.end, tone.pitch] = chain
    crossing = (chain for chain in chains if any(note.voice != chain[0][0].voice for note, _ in chain))
    return [[_taken_out(note, tone) for note, tone in chain] for chain in list(crossing)]


def _taken_out(note: DraftNote, tone: Tone) -> DraftNote:
    if len(note.tones) == 1:
        note.voice = ""
        return note
    note.tones.remove(tone)
    return DraftNote(note.bar, note.onset, note.duration, "", note.staff, [tone], tuplet=note.tuplet)


def _by_staff(voice: list[DraftNote]) -> list[list[DraftNote]]:
    """A voice may cross between staves, but some programs number the voices of each staff from 1."""
    if not any(one.staff != other.staff and other.onset < one.end for one, other in pairwise(voice)):
        return [voice]
    return [[note for note in voice if note.staff == staff] for staff in sorted({note.staff for note in voice})]


def _spread(runs: list[list[DraftNote]]) -> list[list[DraftNote]]:
    """Each run of notes goes in the first line that is free."""
    lines: list[list[DraftNote]] = []
    for run in runs:
        for line in lines:
            if line[-1].end <= run[0].onset:
                line += run
                break
        else:
            lines.append(run)
            if len(lines) > MAX_LINES:
                raise _too_many_lines()
    return lines


def _too_many_lines() -> InputError:
    return InputError("too_many_voices", f"A part has more than {MAX_LINES} voices.", limit=MAX_LINES)


def _notes(line: list[DraftNote], bars: Sequence[Bar]) -> Iterator[Note]:
    _open_tuplets(line)
    _drop_loose_ties(line, bars)
    ordered: list[tuple[DraftNote, int, Literal["before", "after"] | None]] = []
    for note in line:
        if note.before:
            ordered += ((grace, note.onset, "before") for grace in note.before)
        ordered.append((note, note.onset, None if note.duration else "before"))
        if note.after:
            ordered += ((grace, note.onset, "after") for grace in note.after)
    opened, closed = _slurs([note for note, _, _ in ordered if note.slurs])
    for note, onset, grace in ordered:
        yield Note(
            onset,
            note.duration,
            tuple(sorted(note.tones, key=_pitch) if len(note.tones) > 1 else note.tones),
            note.unpitched,
            grace,
            None if grace else note.tuplet,
            opened.get(note, 0),
            closed.get(note, 0),
            tuple(note.lyrics[verse] for verse in sorted(note.lyrics)) if note.lyrics else (),
            tuple(dict.fromkeys(note.marks)) if note.marks else (),
            " ".join(dict.fromkeys(note.words)) if note.words else "",
        )


def _open_tuplets(line: list[DraftNote]) -> None:
    """Where the file draws no bracket, one starts with each new ratio and holds `actual` of its shortest note."""
    ratio, elapsed, shortest, is_drawn = None, 0, 0, False
    for note in line:
        if tuplet := note.tuplet:
            is_full = not is_drawn and elapsed == shortest * tuplet.actual
            if tuplet.first or is_full or ratio != (tuplet.actual, tuplet.normal):
                is_drawn, elapsed, shortest = tuplet.first, 0, note.duration
                note.tuplet = Tuplet(tuplet.actual, tuplet.normal, first=True)
            elapsed, shortest = elapsed + note.duration, min(shortest, note.duration)
        ratio = tuplet and (tuplet.actual, tuplet.normal)


def _drop_loose_ties(line: list[DraftNote], bars: Sequence[Bar]) -> None:
    """A tie needs the same pitch next, unless a repeat or a jump may bring it."""
    for note, following in zip(line, [*line[1:], None], strict=True):
        for index, tone in enumerate(note.tones):
            if not tone.tied:
                continue
            bar = bars[note.bar]
            turns = bar.repeat_times or bar.signs or (note.bar + 1 < len(bars) and bars[note.bar + 1].endings)
            is_reached = following and following.onset == note.end and tone.pitch in map(_pitch, following.tones)
            if not (is_reached or (turns and note.end == bar.end)):
                note.tones[index] = replace(tone, tied=False)


def _slurs(notes: list[DraftNote]) -> tuple[Counter[DraftNote], Counter[DraftNote]]:
    """How many slurs each note opens and closes. One with an end in another line is left out."""
    opened: Counter[DraftNote] = Counter()
    closed: Counter[DraftNote] = Counter()
    starts: dict[str, DraftNote] = {}
    for note in notes:
        for kind, name in sorted(note.slurs, reverse=True):  # "stop" before "start"
            if kind == "start":
                starts[name] = note
            elif kind == "stop" and name in starts:
                opened[starts.pop(name)] += 1
                closed[note] += 1
    return opened, closed
