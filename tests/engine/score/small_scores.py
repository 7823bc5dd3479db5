"""Scores and MIDI files in a line or two, with times in quarter notes."""

import io

import mido

from mused_engine.score.model import QUARTER, Bar, Line, Note, Part, Score, Tone
from mused_engine.score.playing import perform


def note(onset, duration, *pitches, tied=False, **fields):
    tones = tuple(Tone(pitch, tied=tied) for pitch in pitches)
    return Note(round(onset * QUARTER), round(duration * QUARTER), tones, **fields)


def part(*notes, **fields):
    return Part((Line(notes),), **fields)


def score(*parts, bars=({},), **fields):
    """Bars of four beats, each given by its other fields."""
    laid_out = tuple(Bar(4 * QUARTER * index, 4 * QUARTER, **bar) for index, bar in enumerate(bars))
    return Score(parts, laid_out, **fields)


def heard(piece, index=0):
    return sorted((n.onset / QUARTER, n.duration / QUARTER, n.pitch) for n in perform(piece).parts[index])


def played(notes, channel=0):
    """Timed messages for (onset, duration, pitch) triples."""
    releases = [(onset + length, mido.Message("note_off", note=key, channel=channel)) for onset, length, key in notes]
    return releases + [(onset, mido.Message("note_on", note=key, channel=channel)) for onset, _, key in notes]


def meta(time, kind, **fields):
    return time, mido.MetaMessage(kind, **fields)


def midi(*tracks, charset="utf-8", **header):
    file = mido.MidiFile(charset=charset, **header)
    for messages in tracks:
        track, clock = file.add_track(), 0
        for time, message in sorted(messages, key=lambda timed: round(timed[0] * 480)):
            track.append(message.copy(time=round(time * 480) - clock))
            clock = round(time * 480)
    output = io.BytesIO()
    file.save(file=output)
    return output.getvalue()
