"""A MIDI file that was played without a click. Notation evens out its timing, which an analysis must keep."""

from collections import defaultdict

from mused_engine.score.formats import read_score
from mused_engine.score.midi.events import DRUM_CHANNEL, read_events
from mused_engine.score.model import Bar, Line, Note, Part, Score, Tempo, Tone
from mused_engine.score.quantise.grid import follows_the_beat, is_on_grid
from mused_engine.score.quantise.timed import TimedNote
from mused_engine.score.reading import Reading


def read_as_played(data: bytes, name: str) -> Reading:
    """As `read_score`, but the notes of such a file stay at their own times, all in one bar."""
    played = _freely_played(data) if data.startswith(b"MThd") else None
    return Reading(played) if played else read_score(data, name)


def _freely_played(data: bytes) -> Score | None:
    events = read_events(data)
    channels = [(track.name, channel, notes) for track in events.tracks for channel, notes in track.notes.items()]
    onsets = [note.onset for _, _, notes in channels for note in notes]
    if not onsets or is_on_grid(onsets, events.resolution) or follows_the_beat(onsets):
        return None
    parts = (Part(_lines(notes, drums=channel == DRUM_CHANNEL), name, "piano") for name, channel, notes in channels)
    end = max(note.end for _, _, notes in channels for note in notes)
    return Score(tuple(parts), (Bar(0, end + 1),), tuple(Tempo(*change) for change in sorted(events.bpms.items())))


def _lines(notes: list[TimedNote], *, drums: bool) -> tuple[Line, ...]:
    """One for each key."""
    by_pitch = defaultdict(list)
    for onset, end, pitch, _ in notes:
        by_pitch[pitch].append(Note(onset, max(end - onset, 1), () if drums else (Tone(pitch),), unpitched=drums))
    return tuple(Line(tuple(line)) for line in by_pitch.values())
