"""Reading a MIDI or karaoke file as a score, with a part for each channel of each track."""

import re
from dataclasses import replace
from itertools import groupby

import msgspec

from mused_engine.errors import InputError
from mused_engine.score.midi import lyrics
from mused_engine.score.midi.events import DRUM_CHANNEL, Track, read_events
from mused_engine.score.model import Instrument, Tempo
from mused_engine.score.quantise import notate
from mused_engine.score.quantise.timed import TimedPart, TimedPiece
from mused_engine.score.reading import Reading

MAX_PARTS = 256

_SUNG_AGREEMENT = 0.7
"""A part whose notes match the words this well is a voice, whatever stands in for it. Less, and it also accompanies."""
_ZITHER_PROGRAMS = (15, 46, 106, 107)  # dulcimer, harp, shamisen and koto: General MIDI has no guzheng
_FIRST_SUSTAINED_PROGRAM = 40
_KEYBOARD_PROGRAMS = range(24)
_GUZHENG_NAME = re.compile(r"zheng|筝|箏", re.IGNORECASE)
_PLACEHOLDER_NAME = re.compile(
    r"(untitled|unnamed|(master|tempo|conductor|control)?[ _]?(track)?|inst|seq(uence)?|piano|words|lyrics"
    r"|soft karaoke|未命名|无标题|音轨|轨道)[ _-]?\d*",
    re.IGNORECASE,
)


def read_midi(data: bytes) -> Reading:
    events = read_events(data)
    changes = groupby(sorted(events.bpms.items()), lambda change: change[1])
    tempos = tuple(Tempo(*next(same)) for _, same in changes)
    score = notate(TimedPiece(_parts(events.tracks), tempos, events.resolution, events.metres, events.keys))
    title, *credits = lyrics.karaoke_titles(events.tracks) or [_sequence_name(events.tracks)]
    credits += [text.strip() for track in events.tracks[:1] for _, text in track.texts["copyright"]]
    return Reading(msgspec.structs.replace(score, title=title, credits=tuple(filter(None, credits))))


def _sequence_name(tracks: list[Track]) -> str:
    """The first track's name is the piece's, unless it names one part among several."""
    if not tracks or (tracks[0].notes and len(tracks) > 1) or _PLACEHOLDER_NAME.fullmatch(tracks[0].name):
        return ""
    return tracks[0].name


def _parts(tracks: list[Track]) -> list[TimedPart]:
    # A channel's sound may be set in any track.
    shared_programs = {channel: program for track in reversed(tracks) for channel, program in track.programs.items()}
    parts: dict[tuple[int, int], TimedPart] = {}
    for index, track in enumerate(tracks):
        for channel, notes in sorted(track.notes.items()):
            program = track.programs.get(channel, shared_programs.get(channel, 0))
            instrument = _instrument(program, track.name)
            two_hands = program in _KEYBOARD_PROGRAMS or instrument == "guzheng"
            parts[index, channel] = TimedPart(notes, track.name, instrument, channel == DRUM_CHANNEL, two_hands)
    if len(parts) > MAX_PARTS:
        raise InputError("midi_too_many_parts", f"A MIDI file may have {MAX_PARTS} parts at most.", limit=MAX_PARTS)
    pitched = [place for place, part in parts.items() if not part.drums]
    for index, words in lyrics.words_by_track(tracks).items() if pitched else ():
        singers = [place for place in pitched if place[0] == index] or pitched
        singer = max(singers, key=lambda place: lyrics.agreement(words, parts[place].notes))
        lyrics.underlay(words, parts[singer].notes)
        if lyrics.agreement(words, parts[singer].notes) >= _SUNG_AGREEMENT:
            parts[singer] = replace(parts[singer], instrument="voice", two_hands=False)
    if len(pitched) == 2 and all(parts[place].two_hands for place in pitched):  # already a track for each hand
        parts |= {place: replace(parts[place], two_hands=False) for place in pitched}
    return list(parts.values())


def _instrument(program: int, name: str) -> Instrument:
    if program in _ZITHER_PROGRAMS or _GUZHENG_NAME.search(name):
        return "guzheng"
    return "piano" if program < _FIRST_SUSTAINED_PROGRAM else "voice"
