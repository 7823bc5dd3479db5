"""What the harmony network learns from: pieces as it would hear them, with an answer for each frame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import minimum_filter1d

from mused_engine.arrays import Ints, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import PITCH_FRAME_S, STEPS_PER_SEMITONE, Features
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.effects import produced
from mused_engine.corpus.rendering import render
from mused_engine.corpus.sources import Sources, audio_of
from mused_engine.dance.harmony.chords import CHANGE_COST
from mused_engine.dance.harmony.hearing import NO_LEAD, hear
from mused_engine.dance.harmony.names import NO_CHORD, QUALITIES
from mused_engine.dance.harmony.semitones import Semitones, frames_in
from mused_engine.dance.harmony.training import pieces
from mused_engine.dance.harmony.training.pieces import PIECE_S, Piece, transposed
from mused_engine.dance.harmony.training.sampler import equaliser, sampled
from mused_engine.dance.harmony.training.songs import folk_tunes, pop_songs
from mused_engine.frames import steadiest
from mused_engine.networks.running import Network

FRAMES = frames_in(PIECE_S)
UNKNOWN = -1
WRITTEN_SHARE, RENDERED_SHARE = 0.1, 0.06
"""The rest is sampled, which is far quicker than rendering."""


@dataclass(frozen=True, eq=False)
class Example:
    strengths: NDArray[np.float16]
    chords: Ints
    lead: Ints
    key: int


@dataclass(frozen=True, eq=False)
class Recordings:
    """`Features.pitches` of real sounds, which have no labels for harmony."""

    music: list[Singles]
    noises: list[Singles]  # speech and effects

    @classmethod
    def read(cls, sources: Sources) -> "Recordings":
        noises = [row for row in sources.index("dance/audio_class") if row["label"] != "music"]
        sets = sources.index("dance/emotion"), noises[::2]
        return cls(*([Features(audio_of(row)).pitches for row in rows] for rows in sets))

    def clutter(self, rng: np.random.Generator) -> Singles:
        """Speech, an effect, or real music without its tones."""
        if rng.random() < 0.3:
            return self.noise(rng)
        music = _excerpt(one_of(self.music, rng), rng)
        return np.asarray(minimum_filter1d(music, 2 * STEPS_PER_SEMITONE + 1, axis=1))

    def noise(self, rng: np.random.Generator) -> Singles:
        return _excerpt(one_of(self.noises, rng), rng)


def labelled_examples(
    sources: Sources, recordings: Recordings, rng: np.random.Generator, *, pop_share: float
) -> Iterator[Example]:
    songs, tunes = pop_songs(sources, held_out=False), folk_tunes(sources, held_out=False)
    while True:
        other = rng.choice(["made up", "folk", "drums", "noise"], p=[0.695, 0.245, 0.025, 0.035])
        match "pop" if rng.random() < pop_share else other:
            case "pop":
                piece = pieces.pop_piece(one_of(songs, rng), rng)
            case "made up":
                piece = pieces.made_up_piece(rng)
            case "folk":
                piece = pieces.folk_piece(one_of(tunes, rng), rng)
            case "drums":
                piece = pieces.drum_piece(rng)
            case _:
                piece = Piece([], None, None, np.empty((0, 3)))
        yield _example(piece, _semitones(piece, recordings, rng))


def self_labelled_examples(recordings: Recordings, network: Network, rng: np.random.Generator) -> Iterator[Example]:
    """Spoiled excerpts of real music, with what the network makes of the whole clean recording."""
    answers = [hear(Semitones.heard(music, len(music) * PITCH_FRAME_S), network) for music in recordings.music]
    chords = [steadiest(each.chords, np.full(len(each.chords), CHANGE_COST)) for each in answers]
    while True:
        index, semitones = rng.integers(len(answers)), int(rng.integers(-4, 5))
        frames = _excerpt(np.arange(len(chords[index])), rng, speed=rng.uniform(0.8, 1.25))
        music = np.roll(recordings.music[index][frames], STEPS_PER_SEMITONE * semitones, axis=1)
        music = _cluttered(music * equaliser(rng, spread_db=5), recordings, rng)
        # Where it hears no chord in real music, it is more often at a loss than right.
        labels = [UNKNOWN if chord == NO_CHORD else transposed(chord, semitones) for chord in chords[index][frames]]
        key = transposed(int(answers[index].keys.argmax()), semitones)
        strengths = Semitones.heard(music, PIECE_S).strengths().astype(np.float16)
        yield Example(strengths, np.array(labels), np.full(FRAMES, UNKNOWN), key)


def _semitones(piece: Piece, recordings: Recordings, rng: np.random.Generator) -> Semitones:
    way = rng.random()
    if not piece.voices:
        return Semitones.heard(recordings.noise(rng), PIECE_S)
    if way < WRITTEN_SHARE:
        notes = np.vstack([np.empty((0, 4)), *(voice.notes for voice in piece.voices if not voice.drums)])
        return Semitones.written(notes[:, 0], notes[:, 1], notes[:, 2], PIECE_S)
    if way < WRITTEN_SHARE + RENDERED_SHARE:
        samples = render(piece.voices, seconds=PIECE_S, cents=rng.uniform(-30, 30))
        return Semitones.heard(Features(Audio(produced(samples, rng), RATE)).pitches, PIECE_S)
    pitches = sampled(piece.voices, PIECE_S, rng)
    return Semitones.heard(
        _cluttered(pitches, recordings, rng) if rng.random() < 0.2 * len(piece.voices) else pitches, PIECE_S
    )


def _cluttered(pitches: Singles, recordings: Recordings, rng: np.random.Generator) -> Singles:
    clutter = recordings.clutter(rng)
    gain = rng.uniform(0.1, 1) * pitches.mean() / (clutter.mean() + 1e-9)
    return np.asarray(np.hypot(pitches, clutter * gain), np.float32)


def _example(piece: Piece, semitones: Semitones) -> Example:
    times_s = np.arange(FRAMES) * PITCH_FRAME_S
    chords, lead = np.full(FRAMES, NO_CHORD if piece.chords is None else UNKNOWN), np.full(FRAMES, NO_LEAD)
    triads: Sequence[tuple[int, ...]] = list(QUALITIES.values())
    for start_s, end_s, root, steps in piece.chords or ():
        if steps[:3] in triads:
            chords[slice(*times_s.searchsorted((start_s, end_s)))] = 12 * triads.index(steps[:3]) + root
    chords[times_s < min((voice.notes[:, 0].min(initial=PIECE_S) for voice in piece.voices), default=0)] = NO_CHORD
    for (first, stop), pitch in zip(times_s.searchsorted(piece.tune[:, :2]), piece.tune[:, 2], strict=True):
        lead[first:stop] = pitch % 12
    return Example(semitones.strengths().astype(np.float16), chords, lead, UNKNOWN if piece.key is None else piece.key)


def _excerpt(rows: np.ndarray, rng: np.random.Generator, *, speed: float = 1) -> np.ndarray:
    """FRAMES of them, going round again where there are too few."""
    first = rng.integers(max(len(rows) - int(FRAMES * speed), 1))
    return np.asarray(rows[(first + (np.arange(FRAMES) * speed).astype(int)) % len(rows)])
