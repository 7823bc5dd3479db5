"""Leads with known pitch, and accompaniments to put under them. For training and measuring."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import numpy as np
from scipy.ndimage import binary_dilation
from scipy.signal import resample

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.pitch import track_pitch
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.rendering import Voice, midi_voices, render
from mused_engine.corpus.sources import Sources, audio_of, in_held_out_group
from mused_engine.score.tune.leading_voice import Texture, leading_voice

LABEL_S = 0.008
PV_S = 0.032
"""The length of a frame in MIR-QBSH's pitch labels."""
SILENT, UNKNOWN = 0.0, -1.0

PLUCKED_LEADS = (0, 0, 0, 1, 4, 11, 15, 24, 25, 27, 46, 104, 105, 106, 107, 107)
SUSTAINED_LEADS = (21, 22, 40, 40, 41, 42, 53, 56, 60, 64, 65, 68, 69, 71, 73, 73, 74, 75, 77, 79, 80, 81, 110, 111)
CHORD_PROGRAMS = (0, 0, 0, 0, 1, 2, 4, 5, 16, 19, 21, 24, 25, 26, 27, 29, 46, 48, 48, 49, 50, 52, 61, 88, 89, 107)
BASS_PROGRAMS = (32, 33, 34, 35, 38, 42, 43)


@dataclass(frozen=True, eq=False)
class Lead:
    samples: Singles
    pitches: Floats  # each LABEL_S: a MIDI number, SILENT or UNKNOWN
    onsets_s: Floats | None  # None where nobody labelled the notes

    def pitches_at(self, times_s: Floats) -> Floats:
        return self.pitches.take(np.rint(times_s / LABEL_S).astype(np.intp), mode="clip")

    def replayed(self, semitones: Floats, start_s: float = 0) -> "Lead":
        """As from a tape whose speed bends the pitch this far, in each LABEL_S of the result."""
        grid_s = np.arange(len(semitones)) * LABEL_S
        source_s = start_s + LABEL_S * (np.cumsum(2 ** (semitones / 12)) - 1)
        length = round(len(grid_s) * LABEL_S * RATE)
        # Enough for an octave up, at twice the rate so that straight lines between samples will do.
        fine = resample(np.pad(self.samples[round(start_s * RATE) :], (0, 2 * length))[: 2 * length], 4 * length)
        places = 2 * RATE * (np.interp(np.arange(length) / RATE, grid_s, source_s) - start_s)
        samples = np.interp(places, np.arange(len(fine)), fine).astype(np.float32)
        pitches = np.where(source_s * RATE < len(self.samples), self.pitches_at(source_s), SILENT)
        onsets_s = None if self.onsets_s is None else np.interp(self.onsets_s, source_s, grid_s, -1, -1)
        return Lead(samples, np.where(pitches > 0, pitches + semitones, pitches), onsets_s)


def sung_leads(sources: Sources, split: str, corpora: tuple[str, ...]) -> Iterator[Lead]:
    """The pitch is tracked in the clean recording. A set's own labels, where it has any, say when a note sounds."""
    for row in sources.index("singing"):
        if row["split"] != split or row["corpus"] not in corpora:
            continue
        audio = audio_of(row)
        times_s, onsets_s = np.arange(0, audio.duration_s, LABEL_S), None
        if row["corpus"] == "mirqbsh":
            pitches = _between(sources.labels(row), times_s / PV_S - 0.5)
        else:
            track = track_pitch(audio, highest_hz=1400)
            pitches = _between(np.nan_to_num(track.pitch), times_s / track.times_s[1])
            pitches[binary_dilation(pitches > 0, iterations=3) & (pitches == 0)] = UNKNOWN
        if row["corpus"] == "ssvd":
            onsets_s = sources.labels(row)[:, 0]
        yield Lead(audio.samples - audio.samples.mean(), pitches, onsets_s)


def _between(pitches: Floats, places: Floats) -> Floats:
    """Interpolated within a glide, but not across a leap or into silence."""
    nearest = pitches[np.rint(places).astype(int).clip(0, len(pitches) - 1)]
    smooth = np.interp(places, np.arange(len(pitches)), pitches)
    return np.where((nearest > 0) & (np.abs(smooth - nearest) < 1), smooth, nearest)


@dataclass(frozen=True, eq=False)
class Songs:
    """POP909's piano arrangements, with a fifth of the singers kept for `test`, and the Groove set's drumming."""

    pianos: list[Path]
    drums: list[Path]

    @classmethod
    def of(cls, sources: Sources, split: str) -> "Songs":
        pianos = sources.index("dance/harmony_structure")
        pianos = [row for row in pianos if in_held_out_group(row) == (split == "test")]
        return cls([Path(row["file"]) for row in pianos], [Path(row["file"]) for row in sources.index("dance/groove")])

    def excerpt(self, seconds: float, rng: np.random.Generator) -> tuple[Voice, Voice]:
        """A stretch of one arrangement, as its tune and the rest."""
        while True:
            tune, rest = _parted(one_of(self.pianos, rng))
            speed, semitones = rng.uniform(0.65, 1.25), int(rng.integers(-5, 5))
            start_s = rng.uniform(0, max(rest.notes[-1, 0] - seconds * speed, 0))
            tune, rest = (
                voice.excerpt(start_s, start_s + seconds * speed).varied(speed=speed, semitones=semitones)
                for voice in (tune, rest)
            )
            if min(len(tune.notes), len(rest.notes)) > seconds / 2:
                return tune, rest

    def band(self, rest: Voice, seconds: float, rng: np.random.Generator, *, cents: float = 0) -> Singles:
        """These notes on one or two instruments, often with a bass and drums."""
        voices = [replace(rest, program=int(rng.choice(CHORD_PROGRAMS)))]
        if rng.random() < 0.3:
            voices.append(Voice(rest.notes, int(rng.choice(CHORD_PROGRAMS)), gain_db=rng.uniform(-10, 0)))
        if rng.random() < 0.5:
            low = rest.notes[rest.notes[:, 2] < np.percentile(rest.notes[:, 2], 25)]
            voices.append(Voice(low, int(rng.choice(BASS_PROGRAMS))).varied(semitones=int(rng.choice([0, -12]))))
        if rng.random() < 0.5:
            kit = int(rng.choice([0, 8, 16, 24, 25, 32, 40]))
            drums = _voices(one_of(self.drums, rng))[0].excerpt(0, seconds)
            voices.append(Voice(drums.notes, kit, drums=True, gain_db=rng.uniform(-8, 4)))
        return render(voices, seconds=seconds, cents=cents)


_voices = cache(midi_voices)


@cache
def _parted(path: Path) -> tuple[Voice, Voice]:
    notes = np.concatenate([voice.notes for voice in midi_voices(path)])
    notes = notes[np.lexsort((notes[:, 2], notes[:, 0]))]
    beats = np.rint(notes[:, :2] * 24) / 12  # as if at 120 beats a minute, with spread chords drawn together
    order = np.lexsort((notes[:, 2], beats[:, 0]))
    leading = order[leading_voice(Texture(beats[order, 0], beats[order, 1] + 1 / 12, notes[order, 2]))]
    return Voice(notes[leading]), Voice(np.delete(notes, leading, axis=0))


def played_lead(tune: Voice, seconds: float, rng: np.random.Generator) -> Lead:
    """The tune on a General MIDI instrument, with vibrato and slides where the instrument has them."""
    program = int(rng.choice(SUSTAINED_LEADS if rng.random() < 0.55 else PLUCKED_LEADS))
    notes = tune.varied(semitones=int(rng.choice([-12, 0, 0, 0, 0, 12]))).notes
    gaps_s = np.diff(notes[:, 0], append=np.inf)
    notes[:, 1] = notes[:, 0] + np.where(gaps_s < 1, gaps_s, np.clip(notes[:, 1] - notes[:, 0], 0.4, 1))
    notes[:, 3] = (notes[:, 3] + 90) / 2
    times_s = np.arange(0, seconds, LABEL_S)
    pitches, bend = np.zeros(len(times_s)), np.zeros(len(times_s))
    expressive = program > 20 and rng.random() < 0.7
    for onset_s, offset_s, pitch, _ in notes:
        since_s = times_s - onset_s
        pitches[(since_s >= 0) & (times_s < offset_s + 0.15)] = UNKNOWN  # It rings on.
        sounding = (since_s >= 0) & (times_s < offset_s)
        pitches[sounding] = pitch
        if expressive:
            since_s = since_s[sounding]
            vibrato = rng.uniform(0, 0.7) * np.minimum(since_s / 0.3, 1) * np.sin(since_s * rng.uniform(28, 44))
            slide = rng.choice([0, 0, 0, 0, -2, -1, 1]) * np.exp(-since_s / rng.uniform(0.03, 0.1))
            bend[sounding] = vibrato + slide
    lead = Lead(render([Voice(notes, program)], seconds=seconds), pitches, notes[:, 0])
    return lead.replayed(bend) if expressive else lead
