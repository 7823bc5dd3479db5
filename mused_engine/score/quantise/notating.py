"""Turning timed notes into notation that a person can read."""

from dataclasses import replace

import numpy as np

from mused_engine.score.melody import Melody
from mused_engine.score.model import MAX_NOTES, QUARTER, Line, Metre, Part, Score, Tempo
from mused_engine.score.playing import seconds_at, too_many_notes
from mused_engine.score.quantise import grid, voicing
from mused_engine.score.quantise.barring import lay_out_bars, write_line
from mused_engine.score.quantise.beat import find_bar, find_pulse
from mused_engine.score.quantise.key_signature import likely_fifths
from mused_engine.score.quantise.timed import TimedNote, TimedPart, TimedPiece

_WRITTEN_LINES, _PLAYED_LINES = 4, 2
"""The lines on a staff. A player's fingers overlap by accident, and showing every overlap would bury the music."""
_MAX_WRITTEN_NOTES = 3 * MAX_NOTES
"""With rests and tied notes, of which a few held notes in a long file can make any number."""
_LIST_TEMPOS = (Tempo(0, 60.0),)


def notate(piece: TimedPiece) -> Score:
    """A score with every note of the piece. Onsets that are on a grid stay where they are."""
    if not piece.parts:
        return Score((), ())
    onsets = [note.onset for part in piece.parts for note in part.notes]
    if not grid.is_on_grid(onsets, piece.resolution) and not grid.follows_the_beat(onsets):
        piece = _on_its_own_beat(piece)
    return _written(piece)


def score_of(melody: Melody) -> Score:
    """A melody as notation, with its beat, metre and key estimated from the notes."""
    notes = [
        TimedNote(round(onset_s * QUARTER), round((onset_s + duration_s) * QUARTER), round(pitch, 2))
        for onset_s, duration_s, pitch in melody.notes.tolist()
    ]
    if not notes:
        return Score((), ())
    return _written(_on_its_own_beat(TimedPiece([TimedPart(notes)], _LIST_TEMPOS, resolution=0)))


def _on_its_own_beat(piece: TimedPiece) -> TimedPiece:
    """The piece timed by the beat that its notes show, at one steady tempo, in place of a clock that it ignores."""
    times_s = [seconds_at([(note.onset, note.end) for note in part.notes], piece.tempos) for part in piece.parts]
    everything_s = np.concatenate(times_s)
    pulse = find_pulse(everything_s[:, 0])
    onsets, ends = pulse.beats_at(everything_s).T
    beats_per_bar, downbeat = find_bar(onsets, ends - onsets)
    first_beat = int(np.floor(onsets.min() + 1 / 8))  # A first note that is a little early is still on its beat.

    def ticks(seconds: np.ndarray) -> np.ndarray:
        return np.maximum(np.round((pulse.beats_at(seconds) - first_beat) * QUARTER), 0).astype(np.int64)

    parts = []
    for part, part_s in zip(piece.parts, times_s, strict=True):
        moved = zip(ticks(part_s).tolist(), part.notes, strict=True)
        parts.append(replace(part, notes=[note._replace(onset=onset, end=end) for (onset, end), note in moved]))
    pickup = (downbeat - first_beat) % beats_per_bar
    metres = {0: Metre(pickup, 4)} | {pickup * QUARTER: Metre(beats_per_bar, 4)}
    keys = dict(zip(ticks(seconds_at(list(piece.keys), piece.tempos)).tolist(), piece.keys.values(), strict=True))
    return TimedPiece(parts, (Tempo(0, float(round(pulse.bpm))),), 0, metres, keys)


def _written(piece: TimedPiece) -> Score:
    staves = [_staves(part, piece.resolution) for part in piece.parts]
    end = max(line[-1].end for part in staves for staff in part for line in staff)
    bars = lay_out_bars(piece.metres, _keys(piece), end)
    room = _MAX_WRITTEN_NOTES
    parts = []
    for part, part_staves in zip(piece.parts, staves, strict=True):
        lines = []
        for number, staff in enumerate(part_staves, 1):
            for chords in staff:
                notes = []
                for note in write_line(chords, bars, main=chords is staff[0], drums=part.drums):
                    notes.append(note)
                    room -= len(note.tones) or 1
                    if room < 0:
                        raise too_many_notes()
                lines.append(Line(tuple(notes), number))
        parts.append(Part(tuple(lines), part.name, part.instrument))
    tempos = tuple(tempo for tempo in piece.tempos if tempo.onset < bars[-1].end)
    return Score(tuple(parts), bars, tempos)


def _staves(part: TimedPart, resolution: int) -> list[list[list[voicing.Chord]]]:
    """The part's staves, each as its lines."""
    exact = grid.is_on_grid([note.onset for note in part.notes], resolution)
    notes = grid.snap(part.notes, resolution if exact else 0)
    if part.drums:
        return [voicing.lines(notes, 1)]
    # Sequencers often end a note one step of their clock early.
    written = exact and grid.is_on_grid([note.end for note in part.notes], 2 * resolution, (8, 6))
    most = _WRITTEN_LINES if written else _PLAYED_LINES
    return [voicing.lines(staff, most) for staff in (voicing.hands(notes) if part.two_hands else [notes])]


def _keys(piece: TimedPiece) -> dict[int, int]:
    if any(piece.keys.values()):
        return piece.keys
    notes = [note for part in piece.parts if not part.drums for note in part.notes]
    return {0: likely_fifths(notes, stated_c=bool(piece.keys))}
