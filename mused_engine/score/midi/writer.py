"""Writing a score as a type 1 MIDI file, as it is played."""

import io
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import cycle, groupby

import mido

from mused_engine.score.midi.events import BYTES_AS_TEXT, DRUM_CHANNEL
from mused_engine.score.model import QUARTER, Bar, Metre, Part, Score, Syllable
from mused_engine.score.playing import Performance, PlayedNote, perform
from mused_engine.score.spelling import key_name
from mused_engine.score.unpitched import with_strokes_sounded

_TICKS_PER_BEAT = 960
_STEP = QUARTER // _TICKS_PER_BEAT
_GRACE = QUARTER // 16
_VELOCITY = 80
_PROGRAMS = {"piano": 0, "voice": 53, "guzheng": 107}
_CHANNELS = [channel for channel in range(16) if channel != DRUM_CHANNEL]
_HAND_CLAP = 39
"""The drum that every unpitched note becomes."""
_SLOWEST_TEMPO_US = 2**24 - 1
_MOST_BEATS = 255

_Timed = tuple[int, mido.Message | mido.MetaMessage]


def write_midi(score: Score) -> bytes:
    """A track for each part, with text in UTF-8. A microtone becomes the nearest semitone."""
    performance = perform(with_strokes_sounded(score))
    file = mido.MidiFile(ticks_per_beat=_TICKS_PER_BEAT, charset=BYTES_AS_TEXT)
    file.tracks.append(_track(score.title, _changes(score, performance)))
    for part, notes, channel in zip(score.parts, performance.parts, cycle(_CHANNELS)):
        program = (0, mido.Message("program_change", channel=channel, program=_PROGRAMS[part.instrument]))
        messages = [program, *_lyrics(part, notes, performance), *_notes(part, notes, channel)]
        file.tracks.append(_track(part.name, messages))
    output = io.BytesIO()
    file.save(file=output)
    return output.getvalue()


def _utf8(text: str) -> str:
    return text.encode(errors="replace").decode(BYTES_AS_TEXT)


def _track(name: str, messages: Iterable[_Timed]) -> mido.MidiTrack:
    track = mido.MidiTrack([mido.MetaMessage("track_name", name=_utf8(name))] if name else [])
    clock = 0
    # A key is released before it is struck again.
    for time, message in sorted(messages, key=lambda timed: (timed[0], timed[1].type != "note_off")):
        message.time = round(time / _STEP) - clock
        clock += message.time
        track.append(message)
    return track


def _changes(score: Score, performance: Performance) -> Iterator[_Timed]:
    for tempo in performance.tempos:
        yield tempo.onset, mido.MetaMessage("set_tempo", tempo=min(mido.bpm2tempo(tempo.bpm), _SLOWEST_TEMPO_US))
    bars = [(played.onset, score.bars[played.position - 1]) for played in performance.bars]
    for metre, same in groupby(bars, lambda bar: _actual_metre(bar[1])):
        yield next(same)[0], mido.MetaMessage("time_signature", numerator=metre.beats, denominator=metre.unit)
    for fifths, same in groupby(bars, lambda bar: bar[1].fifths):
        yield next(same)[0], mido.MetaMessage("key_signature", key=key_name(fifths))


def _actual_metre(bar: Bar) -> Metre:
    """MIDI has no short or long bars, so a pickup gets a metre of its own."""
    for unit in (1, 2, 4, 8, 16, 32):
        beats, rest = divmod(bar.duration * unit, 4 * QUARTER)
        if unit >= bar.metre.unit and not rest and 0 < beats <= _MOST_BEATS:
            return Metre(beats, unit)
    return Metre()


def _notes(part: Part, notes: tuple[PlayedNote, ...], channel: int) -> Iterator[_Timed]:
    """Grace notes are played quickly, just before their place."""
    for onset, group in groupby(notes, lambda note: note.onset):
        together = list(group)
        graces = list(dict.fromkeys(note.id for note in together if not note.duration))
        first = max(onset - _GRACE * len(graces), 0)
        starts = {grace: first + _GRACE * place for place, grace in enumerate(graces)}
        for note in together:
            start, key = starts.get(note.id, onset), min(max(round(note.pitch), 0), 127)
            is_stroke = part.lines[note.id.line].notes[note.id.note].unpitched
            sound = {"channel": DRUM_CHANNEL, "note": _HAND_CLAP} if is_stroke else {"channel": channel, "note": key}
            yield start, mido.Message("note_on", **sound, velocity=_VELOCITY)
            yield start + (note.duration or _GRACE), mido.Message("note_off", **sound)


def _lyrics(part: Part, notes: tuple[PlayedNote, ...], performance: Performance) -> Iterator[_Timed]:
    """Each time through a bar takes the next verse, or the last that there is."""
    visits: Counter[int] = Counter()
    verses = []
    for bar in performance.bars:
        visits[bar.position] += 1
        verses.append(visits[bar.position])
    sung: dict[int, Syllable] = {}
    for note in notes:
        if syllables := part.lines[note.id.line].notes[note.id.note].lyrics:
            verse = verses[bisect_right(performance.bars, note.onset, key=lambda bar: bar.onset) - 1]
            sung.setdefault(note.onset, min(syllables, key=lambda syllable: abs(syllable.verse - verse)))
    for onset, syllable in sung.items():
        ending = "-" if syllable.hyphen else " " * syllable.text.isascii()
        yield onset, mido.MetaMessage("lyrics", text=_utf8(syllable.text + ending))
