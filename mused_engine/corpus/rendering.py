"""Notes to samples, through the fluidsynth library and Debian's General MIDI sound font."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import mido
import numpy as np
from numpy.typing import ArrayLike

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.spectra import RATE
from mused_engine.score.midi.events import DRUM_CHANNEL
from mused_engine.score.model import Score
from mused_engine.score.playing import perform

LIBRARY = "libfluidsynth.so.3"
SOUND_FONT = Path("/usr/share/sounds/sf2/FluidR3_GM.sf2")
RING_S = 1.0
"""How long the last note is left to die away."""


_BLOCK = 64  # The library renders this many samples at a time, so notes start within 2 ms of their time.
_DRUM_BANK = 128
_VOLUME_CONTROL = 7


@dataclass(frozen=True, eq=False)
class Voice:
    notes: Floats  # a row for each: onset_s, offset_s, pitch, velocity. A fractional pitch is rounded.
    program: int = 0  # General MIDI, from 0; for drums the kit: 0, 8, 16, 24, 25, 32, 40 or 48
    drums: bool = False
    gain_db: float = 0  # at most 4

    @classmethod
    def of(cls, rows: ArrayLike, program: int = 0, *, drums: bool = False, gain_db: float = 0) -> "Voice":
        return cls(np.asarray(rows, np.float64).reshape(-1, 4), program, drums, gain_db)

    def excerpt(self, start_s: float, end_s: float) -> "Voice":
        """The notes that start in this stretch, timed from its start."""
        kept = (self.notes[:, 0] >= start_s) & (self.notes[:, 0] < end_s)
        return replace(self, notes=self.notes[kept] - (start_s, start_s, 0, 0))

    def varied(self, *, speed: float = 1, semitones: int = 0) -> "Voice":
        shift = 0 if self.drums else semitones
        return replace(self, notes=self.notes / (speed, speed, 1, 1) + (0, 0, shift, 0))


def midi_voices(path: Path) -> list[Voice]:
    """A MIDI file as it was played, with its own velocities and programs: a voice for each channel."""
    rows: dict[int, list[list[float]]] = {}
    sounding: dict[tuple[int, int], list[float]] = {}
    programs: dict[int, int] = {}
    now_s = 0.0
    for message in mido.MidiFile(path, clip=True):
        now_s += message.time
        if message.type == "program_change":
            programs[message.channel] = message.program
        elif message.type in ("note_on", "note_off"):
            if row := sounding.pop((message.channel, message.note), None):
                row[1] = now_s
            if message.type == "note_on" and message.velocity:
                row = sounding[message.channel, message.note] = [now_s, now_s + RING_S, message.note, message.velocity]
                rows.setdefault(message.channel, []).append(row)
    return [Voice.of(rows[channel], programs.get(channel, 0), drums=channel == DRUM_CHANNEL) for channel in rows]


def score_voices(score: Score, *, program: int = 0, velocity: int = 80) -> list[Voice]:
    """A voice for each part, with repeats unfolded, at the score's tempo, without accents or grace notes."""
    performance = perform(score)
    voices = []
    for part in performance.parts:
        rows = np.array([(n.onset, n.onset + n.duration, n.pitch, velocity) for n in part if n.duration], np.float64)
        rows = rows.reshape(-1, 4)
        rows[:, :2] = performance.seconds(rows[:, :2])
        voices.append(Voice(rows, program))
    return voices


def render(voices: Sequence[Voice], *, seconds: float | None = None, cents: float = 0) -> Singles:
    """Up to 16 voices, dry and mono at RATE. `cents`, within 200, tunes them all away from concert pitch."""
    library, synth, font = _synthesiser()
    library.fluid_synth_all_sounds_off(synth, -1)
    events = []
    for channel, voice in enumerate(voices):
        library.fluid_synth_program_select(synth, channel, font, _DRUM_BANK * voice.drums, int(voice.program))
        library.fluid_synth_cc(synth, channel, _VOLUME_CONTROL, min(round(100 * 10 ** (voice.gain_db / 40)), 127))
        library.fluid_synth_pitch_bend(synth, channel, round(8192 + 8191 * cents / 200))
        events += _events(voice, channel)
    if seconds is None:
        seconds = max(events, default=(0,))[0] / RATE + RING_S
    length = round(seconds * RATE)
    sides = np.zeros((2, (length // _BLOCK + 1) * _BLOCK), np.float32)
    left, right = (ctypes.c_void_p(side.ctypes.data) for side in sides)
    done = 0
    for sample, velocity, channel, pitch in [*sorted(e for e in events if e[0] < length), (sides.shape[1], 0, 0, 0)]:
        if sample > done:
            library.fluid_synth_write_float(synth, sample - done, left, done, 1, right, done, 1)
            done = sample
        library.fluid_synth_noteon(synth, channel, pitch, velocity)  # Velocity 0 ends the note.
    return np.asarray(sides.sum(axis=0)[:length])


def _events(voice: Voice, channel: int) -> list[tuple[int, int, int, int]]:
    """Sample, velocity, channel and pitch. A note ends no later than the next of its pitch starts."""
    notes = voice.notes[np.lexsort((voice.notes[:, 0], voice.notes[:, 2].round()))]
    starts, ends = (np.maximum(notes[:, :2], 0) * RATE / _BLOCK).round().astype(int).T * _BLOCK
    pitches, velocities = np.clip(notes[:, 2:].round(), 1, 127).astype(int).T
    ends[:-1] = np.where(pitches[1:] == pitches[:-1], np.minimum(ends[:-1], starts[1:]), ends[:-1])
    rows = zip(starts.tolist(), np.maximum(ends, starts + _BLOCK).tolist(), pitches.tolist(), velocities, strict=True)
    return [
        event
        for start, end, pitch, velocity in rows
        for event in ((start, int(velocity), channel, pitch), (end, 0, channel, pitch))
    ]


@cache
def _synthesiser() -> tuple[ctypes.CDLL, ctypes.c_void_p, int]:
    """One for the process, since loading the font takes longer than rendering a song."""
    library = ctypes.CDLL(LIBRARY)
    library.new_fluid_settings.restype = library.new_fluid_synth.restype = ctypes.c_void_p
    settings = ctypes.c_void_p(library.new_fluid_settings())
    library.fluid_settings_setnum(settings, b"synth.sample-rate", ctypes.c_double(RATE))
    for name, value in ((b"reverb.active", 0), (b"chorus.active", 0), (b"threadsafe-api", 0), (b"polyphony", 96)):
        library.fluid_settings_setint(settings, b"synth." + name, value)
    synth = ctypes.c_void_p(library.new_fluid_synth(settings))
    font = library.fluid_synth_sfload(synth, bytes(SOUND_FONT.resolve(strict=True)), 1)
    return library, synth, font
