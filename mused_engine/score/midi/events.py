"""What a MIDI file says, gathered from its messages and timed in the score's ticks."""

import io
from collections import defaultdict, deque
from dataclasses import dataclass, field

import mido

from mused_engine.errors import InputError
from mused_engine.score.model import MAX_NOTES, QUARTER, Metre
from mused_engine.score.playing import too_many_notes
from mused_engine.score.quantise.timed import TimedNote
from mused_engine.score.road_map import MAX_BARS, too_many_bars
from mused_engine.score.spelling import MAX_FIFTHS, key_name
from mused_engine.text import encoding_of

MAX_MIDI_BYTES = 2 * 2**20
"""Twice what the most notes that a piece may have take up. A larger file would take many seconds just to refuse."""
DRUM_CHANNEL = 9
BYTES_AS_TEXT = "latin1"
"""How mido holds text whose encoding is not yet known."""

_DEFAULT_BPM = 120.0
_METRE_UNITS = (1, 2, 4, 8, 16, 32)
_LAST_TICK = MAX_BARS * 16 * QUARTER
_TEXT_FIELDS = {"track_name": "name", "lyrics": "text", "text": "text", "copyright": "text"}
_FIFTHS_OF_KEY = {
    key_name(fifths, minor=minor) + "m" * minor: fifths
    for fifths in range(-MAX_FIFTHS, MAX_FIFTHS + 1)
    for minor in (False, True)
}


@dataclass
class Track:
    notes: dict[int, list[TimedNote]] = field(default_factory=lambda: defaultdict(list))  # by channel, in order
    programs: dict[int, int] = field(default_factory=dict)  # by channel
    texts: dict[str, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))  # by message type

    @property
    def name(self) -> str:
        return next((text.strip() for _, text in self.texts["track_name"]), "")


@dataclass
class Events:
    resolution: int
    tracks: list[Track] = field(default_factory=list)
    bpms: dict[int, float] = field(default_factory=lambda: {0: _DEFAULT_BPM})
    metres: dict[int, Metre] = field(default_factory=dict)
    keys: dict[int, int] = field(default_factory=dict)


def read_events(data: bytes) -> Events:
    file = _parse(data)
    events = Events(resolution=QUARTER // file.ticks_per_beat)
    for messages in file.tracks:
        _add_track(events, messages, file.ticks_per_beat)
    if sum(len(notes) for track in events.tracks for notes in track.notes.values()) > MAX_NOTES:
        raise too_many_notes()
    _decode_texts(events.tracks)
    return events


def _parse(data: bytes) -> mido.MidiFile:
    if not data.startswith(b"MThd"):
        raise InputError("midi_not_midi", "This is not a MIDI file, though it is named as one.")
    if len(data) > MAX_MIDI_BYTES:
        limit_mb = MAX_MIDI_BYTES >> 20
        raise InputError("midi_too_large", f"A MIDI file may be {limit_mb} MB at most.", limit_mb=limit_mb)
    try:
        file = mido.MidiFile(file=io.BytesIO(data), clip=True, charset=BYTES_AS_TEXT)
    except (OSError, EOFError, ValueError, LookupError, mido.KeySignatureError) as error:
        raise InputError("midi_damaged", "The MIDI file is damaged or cut short.") from error
    if file.type == 2 and len(file.tracks) > 1:
        raise InputError("midi_type_2", "This type 2 MIDI file holds several pieces. Save each as type 0 or 1.")
    if file.ticks_per_beat <= 0:
        raise InputError("midi_timecode", "This MIDI file is timed in SMPTE frames. Save it with bars and beats.")
    return file


def _add_track(events: Events, messages: mido.MidiTrack, ticks_per_beat: int) -> None:
    track = Track()
    sounding: dict[tuple[int, int], deque[int]] = defaultdict(deque)  # places in `track.notes`, by channel and pitch
    clock = now = 0
    for message in messages:
        clock += message.time
        now, kind = min(clock * QUARTER // ticks_per_beat, _LAST_TICK), message.type
        if kind == "note_on" and message.velocity:
            if now == _LAST_TICK:
                raise too_many_bars()
            sounding[message.channel, message.note].append(len(track.notes[message.channel]))
            track.notes[message.channel].append(TimedNote(now, now, message.note))
        elif kind in ("note_on", "note_off"):
            if places := sounding[message.channel, message.note]:
                notes, place = track.notes[message.channel], places.popleft()
                notes[place] = TimedNote(notes[place].onset, now, message.note)
        elif kind == "program_change":
            if message.channel not in track.notes or message.channel not in track.programs:
                track.programs[message.channel] = message.program
        elif kind in _TEXT_FIELDS:
            track.texts[kind].append((now, getattr(message, _TEXT_FIELDS[kind]).replace("\0", "")))
        else:
            _add_change(events, message, now)
    for (channel, pitch), places in sounding.items():
        for place in places:  # never released, as drums often are not
            onset = track.notes[channel][place].onset
            track.notes[channel][place] = TimedNote(onset, min(now, onset + QUARTER), pitch)
    events.tracks.append(track)


def _add_change(events: Events, message: mido.MetaMessage, now: int) -> None:
    if message.type == "set_tempo" and message.tempo:
        events.bpms[now] = round(mido.tempo2bpm(message.tempo), 3)
    elif message.type == "time_signature" and message.numerator and message.denominator in _METRE_UNITS:
        events.metres[now] = Metre(message.numerator, message.denominator)
    elif message.type == "key_signature":
        # Later tracks may hold the written keys of transposing instruments.
        events.keys.setdefault(now, _FIFTHS_OF_KEY[message.key])


def _decode_texts(tracks: list[Track]) -> None:
    """A syllable alone is too short to show its encoding, so all the file's text decides together."""
    lists = [texts for track in tracks for texts in track.texts.values()]
    telling = "".join(text for texts in lists for _, text in texts if not text.isascii())
    if telling:
        encoding = encoding_of(telling.encode(BYTES_AS_TEXT))
        for texts in lists:
            texts[:] = [(time, text.encode(BYTES_AS_TEXT).decode(encoding, "replace")) for time, text in texts]
