"""Short pieces with known chords, key and leading line: pop songs, folk tunes and made-up music, arranged at random."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.corpus.drawing import by_share, one_of
from mused_engine.corpus.rendering import Voice
from mused_engine.dance.harmony.names import QUALITIES, pitch_class
from mused_engine.dance.harmony.training import band
from mused_engine.dance.harmony.training.idioms import IDIOMS, Chord, harmonised, improvised, progression
from mused_engine.dance.harmony.training.songs import FolkTune, Song

PIECE_S = 16.0
LOWEST_TUNE_PITCH = 60
STEPS = {
    **QUALITIES,
    "7": (0, 4, 7, 10),
    "maj7": (0, 4, 7, 11),
    "maj6": (0, 4, 7, 9),
    "min7": (0, 3, 7, 10),
    "min6": (0, 3, 7, 9),
    "hdim7": (0, 3, 6, 10),
    "sus2": (0, 2, 7),
    "sus4": (0, 5, 7),
}


@dataclass(frozen=True, eq=False)
class Piece:
    voices: list[Voice]
    chords: Sequence[Chord] | None  # None where nothing sounds but a tune or drums. A gap between chords is unknown.
    key: int | None
    tune: Floats


def pop_piece(song: Song, rng: np.random.Generator) -> Piece:
    first_s = song.piano.notes[0, 0]
    start_s = rng.uniform(first_s - 3, max(song.piano.notes[-1, 0] - PIECE_S + 3, first_s))
    speed, semitones = rng.uniform(0.85, 1.3), int(rng.integers(-5, 5))
    end_s = start_s + PIECE_S * speed
    piano = song.piano.excerpt(start_s - 3, end_s).varied(speed=speed, semitones=semitones)
    notes = piano.notes - np.array([3, 3, 0, 0]) / speed
    notes = notes[notes[:, 1] > 0]
    chords = [
        Chord(
            (c.start_s - start_s) / speed, (c.end_s - start_s) / speed, (pitch_class(c.label) + semitones) % 12, steps
        )
        for c in song.chords
        if c.end_s > start_s and c.start_s < end_s and (steps := STEPS.get(c.label.partition(":")[2]))
    ]
    keys = [key for time_s, key in song.keys if time_s < start_s + PIECE_S / 2]
    key = transposed(keys[-1], semitones) if keys else None
    on_top = is_tune(notes)
    tune = notes[on_top, :3]
    if rng.random() < 0.55:
        return Piece([Voice(notes, 0 if rng.random() < 0.8 else int(rng.choice(band.BACKINGS)))], chords, key, tune)
    rest = Voice(notes[~on_top], int(rng.choice(band.BACKINGS)), gain_db=rng.uniform(-6, 2))
    others = _band([chord._replace(start_s=max(chord.start_s, 0)) for chord in chords], rng.uniform(0.2, 0.4), rng)
    return Piece([band.lead(tune, rng), rest, *(voice for voice in others if rng.random() < 0.6)], chords, key, tune)


def folk_piece(folk: FolkTune, rng: np.random.Generator) -> Piece:
    stretch, semitones = rng.uniform(0.5, 1.4), int(rng.integers(-12, 13))
    tune = folk.notes * (stretch, stretch, 1) + (0, 0, semitones)
    tune[:, :2] -= tune[rng.integers(len(tune) // 2 + 1), 0]
    tune = tune[(tune[:, 0] >= 0) & (tune[:, 0] < PIECE_S)]
    gong = (folk.gong + semitones) % 12
    key = 12 + (gong + 9) % 12 if folk.mode in ("yu", "jue") else gong
    if rng.random() < 0.6:
        return _alone(tune, key, rng)
    chords = harmonised(tune, gong, chord_s=rng.choice([1.4, 2.8]) * stretch, rng=rng)
    return Piece([band.lead(tune, rng), *_band(chords, 0.35 * stretch, rng)], chords, key, tune)


def made_up_piece(rng: np.random.Generator) -> Piece:
    idiom, tonic = by_share(IDIOMS, [idiom.share for idiom in IDIOMS], rng), int(rng.integers(12))
    scale, key = one_of(idiom.scales, rng), tonic + 12 * idiom.minor
    tick_s = rng.uniform(0.16, 0.42)
    chords = progression(idiom, tonic, chord_s=tick_s * rng.choice([4, 4, 6, 8, 8, 8]), seconds=PIECE_S, rng=rng)
    tune = improvised(chords, scale, tonic, tick_s=tick_s, rng=rng)
    if rng.random() < 0.1:
        return _alone(tune, key, rng)
    riff = [tonic + step for step in scale] if idiom.riffs or rng.random() < 0.4 else []
    voices = _band(chords, tick_s, rng, riff=riff, fifths=idiom.riffs or rng.random() < 0.07)
    if rng.random() < 0.15:
        return Piece(voices, chords, key, tune[:0])
    return Piece([band.lead(tune, rng), *voices], chords, key, tune)


def drum_piece(rng: np.random.Generator) -> Piece:
    return Piece([band.drums(rng.uniform(8, 30), rng.uniform(0.12, 0.5), rng)], None, None, np.empty((0, 3)))


def is_tune(notes: Floats) -> np.ndarray:
    """Whether each note of a piano part starts above all else that sounds, and high enough to be a tune."""
    onsets_s, offsets_s, pitches = notes[:, :3].T
    covered = (
        (onsets_s < onsets_s[:, None] + 0.04) & (offsets_s > onsets_s[:, None] + 0.08) & (pitches > pitches[:, None])
    )
    return np.asarray(~covered.any(axis=1) & (pitches >= LOWEST_TUNE_PITCH))


def transposed(key: int, semitones: int) -> int:
    return key // 12 * 12 + (key + semitones) % 12


def _alone(tune: Floats, key: int, rng: np.random.Generator) -> Piece:
    voices = [band.lead(tune, rng)]
    if rng.random() < 0.15:
        voices.append(band.lead(tune - (0, 0, rng.choice([0, 12])), rng))
    if rng.random() < 0.2:
        voices.append(band.drums(PIECE_S, rng.uniform(0.15, 0.4), rng))
    return Piece(voices, None, key, tune)


def _band(
    chords: Sequence[Chord], tick_s: float, rng: np.random.Generator, *, riff: Sequence[int] = (), fifths: bool = False
) -> list[Voice]:
    voices = [band.backing(chords, tick_s, rng, fifths=fifths)]
    if rng.random() < 0.35:
        voices.append(band.backing(chords, tick_s, rng, fifths=fifths))
    if rng.random() < 0.85:
        voices.append(band.bass(chords, tick_s, rng, riff=riff))
        if fifths and rng.random() < 0.5:
            voices.append(replace(voices[-1].varied(semitones=12), program=int(rng.choice(band.FUZZ))))
    if rng.random() < 0.7:
        voices.append(band.drums(PIECE_S, tick_s, rng))
    return voices
