"""What a player makes of the signs on a note: its ornaments, bends and articulation."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from msgspec.structs import replace

from mused_engine.score.model import MAX_NOTES, QUARTER, Mark, Note, Record, Score
from mused_engine.score.playback.dynamics import loudness_in
from mused_engine.score.playing import Performance, PlayedNote

_MAJOR = (0, 2, 4, 5, 7, 9, 11)
_PENTATONIC = (0, 2, 4, 7, 9)
_QUICK_NOTE_S = 0.075
"""A grace note, or one note of a mordent or trill."""
_STROKE_S = 0.09
"""One stroke of a tremolo: a guzheng player makes 8 to 14 a second."""
_SWEEP_S = 0.045
"""From one string to the next in an arpeggio or a glissando."""
_RUNS = {Mark.HUAZHI: (5, 1), Mark.GLISSANDO_DOWN: (8, 1), Mark.GLISSANDO_UP: (8, -1)}
"""How many strings lead into the note, and whether they lie above it."""
_BENDS: dict[Mark, tuple[tuple[float, float], ...]] = {
    Mark.SLIDE_UP: ((0.25, 0), (0.6, 1)),
    Mark.SLIDE_DOWN: ((0.2, 1), (0.55, 0)),
    Mark.SLIDE_RETURN: ((0.15, 0), (0.4, 1), (0.5, 1), (0.75, 0)),
    Mark.DAB: ((0.15, 0), (0.25, 0.5), (0.35, 0)),
}
"""Shares of the note's length, and of the way to the next string's pitch."""
_ORNAMENT_LOUDNESS = 0.8
_STACCATO_LENGTH, _BREATH_LENGTH = 0.45, 0.8
_MOST_STROKES = 512


class PlaybackBend(Record, frozen=True):
    share: float  # of the note's length
    semitones: float


class PlaybackNote(Record, frozen=True):
    id: str  # "part.line.note". The notes of an ornament all have the id of the note that carries it.
    onset_beats: float
    beats: float
    pitch: float
    loudness: float  # from 0 to 1
    bend: tuple[PlaybackBend, ...] = ()  # the pitch glides between these, and is level before and after
    vibrato: bool = False
    damped: bool = False  # it must not ring on
    unpitched: bool = False  # a drum stroke or a spoken syllable, whose pitch is only its place on the staff


@dataclass(frozen=True)
class _Setting:
    """The tempo and key in which a note is played."""

    beats_per_s: float
    tonic: int

    def neighbour(self, pitch: float, direction: int, scale: tuple[int, ...]) -> float:
        steps = (round(pitch) + direction * semitones for semitones in (1, 2, 3))
        return next(step for step in steps if (step - self.tonic) % 12 in scale)


def sounding_notes(score: Score, performance: Performance) -> Iterator[tuple[PlaybackNote, ...]]:
    """For each part, in order of onset."""
    room = MAX_NOTES  # Ornaments could multiply a piece many times over, so past this many the notes are plain.
    for part, played in zip(score.parts, performance.parts, strict=True):
        loudness = loudness_in(part)
        notes: list[PlaybackNote] = []
        for (onset, line), group in groupby(played, key=lambda note: (note.onset, note.id.line)):
            written = part.lines[line].notes
            together = [(written[note.id.note], note) for note in group]
            plain = [(sign, _plain(note, sign, loudness(sign))) for sign, note in together]
            if room > 0 and any(sign.marks or sign.grace for sign, _ in together):
                expressed = _expressed(plain, _setting(score, performance, onset, together[0][0]))
                room -= len(expressed) - len(plain)
                notes += [replace(n, onset_beats=round(n.onset_beats, 6), beats=round(n.beats, 6)) for n in expressed]
            else:
                notes += [note for _, note in plain if note.beats]
        yield tuple(sorted(notes, key=lambda note: note.onset_beats))


def _plain(note: PlayedNote, written: Note, loudness: float) -> PlaybackNote:
    name = "{}.{}.{}".format(*note.id)
    onset_beats, beats = note.onset / QUARTER, note.duration / QUARTER
    return PlaybackNote(name, onset_beats, beats, note.pitch, loudness, unpitched=written.unpitched)


def _setting(score: Score, performance: Performance, onset: int, written: Note) -> _Setting:
    tempo = performance.tempos[bisect_right(performance.tempos, onset, key=lambda tempo: tempo.onset) - 1]
    bar = score.bars[bisect_right(score.bars, written.onset, key=lambda bar: bar.onset) - 1]
    return _Setting(tempo.bpm / 60, 7 * bar.fifths % 12)


def _expressed(together: list[tuple[Note, PlaybackNote]], setting: _Setting) -> list[PlaybackNote]:
    """A note or chord with its grace notes. What leads into it comes before the beat, where there is time."""
    chord = [note for sign, note in together if not sign.grace]
    marks = {mark for sign, _ in together if not sign.grace for mark in sign.marks}
    before, after = ([note for sign, note in together if sign.grace == side] for side in ("before", "after"))
    onset = together[0][1].onset_beats
    quick = _QUICK_NOTE_S * setting.beats_per_s
    length = max((note.beats for note in chord), default=2 * quick * len(together))

    step = quick
    if chord and not before and (run := next((_RUNS[mark] for mark in _RUNS if mark in marks), None)):
        before, step = _run_into(chord[-1], *run, setting), _SWEEP_S * setting.beats_per_s
    step = min(step, length / 2 / len(before)) if before and onset < step * len(before) else step
    start = max(0, onset - step * len(before))
    delay = start + step * len(before) - onset
    tail_step = min(quick, length / 3 / len(after)) if after else 0
    tail = tail_step * len(after)

    notes = _in_turn(before, start, step) + _in_turn(after, onset + length - tail, tail_step)
    spread = min(_SWEEP_S * setting.beats_per_s, length / 4 / len(chord)) if Mark.ARPEGGIO in marks else 0
    for index, note in enumerate(chord):
        late = delay + index * spread
        fitted = replace(note, onset_beats=onset + late, beats=max(note.beats - late - tail, note.beats / 4))
        notes += _ornamented(_shaped(fitted, marks, setting), marks, setting, top=note is chord[-1])
    return notes


def _run_into(note: PlaybackNote, strings: int, direction: int, setting: _Setting) -> list[PlaybackNote]:
    run = [note]
    for _ in range(strings):
        run.append(replace(note, pitch=setting.neighbour(run[-1].pitch, direction, _PENTATONIC)))
    return run[:0:-1]


def _in_turn(notes: list[PlaybackNote], start: float, step: float) -> list[PlaybackNote]:
    return [
        replace(note, onset_beats=start + index * step, beats=step, loudness=_softer(note))
        for index, note in enumerate(notes)
    ]


def _softer(note: PlaybackNote) -> float:
    return round(note.loudness * _ORNAMENT_LOUDNESS, 2)


def _shaped(note: PlaybackNote, marks: set[Mark], setting: _Setting) -> PlaybackNote:
    reach = setting.neighbour(note.pitch, 1, _PENTATONIC) - note.pitch
    bend = next((_BENDS[mark] for mark in _BENDS if mark in marks), ())
    length = _STACCATO_LENGTH if Mark.STACCATO in marks else _BREATH_LENGTH if Mark.BREATH in marks else 1
    return replace(
        note,
        beats=note.beats * length,
        bend=tuple(PlaybackBend(share, way * reach) for share, way in bend),
        vibrato=Mark.VIBRATO in marks,
        damped=Mark.STACCATO in marks,
    )


def _ornamented(note: PlaybackNote, marks: set[Mark], setting: _Setting, *, top: bool) -> list[PlaybackNote]:
    """The strokes that one note becomes. The last of them lasts to its end."""
    stroke = (_STROKE_S if marks & {Mark.TREMOLO, Mark.LUNZHI} else _QUICK_NOTE_S) * setting.beats_per_s
    most = min(max(int(note.beats / stroke), 2), _MOST_STROKES)
    pitch = note.pitch
    if Mark.TREMOLO in marks:
        pitches, stroke = [pitch] * most, note.beats / most
    elif Mark.LUNZHI in marks:
        pitches = [pitch] * min(most, 4)
    elif top and Mark.TRILL in marks:
        pitches = [pitch, setting.neighbour(pitch, 1, _MAJOR)] * max((most - 1) // 2, 1) + [pitch]
    elif top and marks & {Mark.MORDENT, Mark.INVERTED_MORDENT}:
        pitches = [pitch, setting.neighbour(pitch, -1 if Mark.MORDENT in marks else 1, _MAJOR), pitch]
    else:
        return [note]
    stroke = min(stroke, note.beats / len(pitches))
    strokes = [replace(note, pitch=each, bend=(), vibrato=False, damped=True) for each in pitches[:-1]]
    first, *middle = _in_turn(strokes, note.onset_beats, stroke)
    spent = stroke * len(strokes)
    last = replace(note, onset_beats=note.onset_beats + spent, beats=note.beats - spent, loudness=_softer(note))
    return [replace(first, loudness=note.loudness), *middle, last]
