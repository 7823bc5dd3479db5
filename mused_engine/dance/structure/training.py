"""Trains the networks that find where sections start, on pop songs with marked phrases and on made-up dance tunes."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, dropout

from mused_engine.arrays import Ints, Singles
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.rendering import Voice
from mused_engine.corpus.sources import Sources
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.dance.harmony.names import chord_name
from mused_engine.dance.harmony.semitones import Semitones
from mused_engine.dance.harmony.training import band
from mused_engine.dance.harmony.training.idioms import IDIOMS, improvised, progression
from mused_engine.dance.harmony.training.pieces import is_tune
from mused_engine.dance.harmony.training.sampler import sampled
from mused_engine.dance.harmony.training.songs import Song, pop_songs
from mused_engine.dance.structure.cues import cues_of
from mused_engine.dance.structure.steps import Steps
from mused_engine.networks.training import FrameNetwork, Report, fit

VERSIONS, MADE_UP = 4, 400
WIDTH, HANDED_ON, DILATIONS = 32, 8, (1, 2, 4, 8, 16, 32)
STEPS, BATCH, LENGTH = 1200, 12, 256
DROPOUT, CUE_DROPOUT, DECAY = 0.15, 0.1, 0.2
FORMS = ("AABB", "AABBAABB", "AABA", "ABAB", "AABBCC", "ABACA", "ABCABC", "ABB", "AABCB")


@dataclass(frozen=True, eq=False)
class Track:
    voices: list[Voice]
    rhythm: Rhythm
    chords: Sequence[Span]
    phrasings: Sequence[Sequence[Span]]


@dataclass(frozen=True, eq=False)
class Example:
    cues: Singles
    repeats: Ints
    starts: Singles  # for each step, the share of annotators who start a phrase there


def trained_weights(sources: Sources, *, report: Report) -> tuple[bytes, bytes]:
    rng = np.random.default_rng(0)
    songs = [song for song in pop_songs(sources, held_out=False) if song.phrasings]
    tracks = [arranged(song, rng) for song in songs * VERSIONS] + [made_up(rng) for _ in range(MADE_UP)]
    return fitted([example_of(steps_of(track, rng), track) for track in tracks], rng, report=report)


def arranged(song: Song, rng: np.random.Generator) -> Track:
    """For piano, or with a singer, and drums that come and go with the phrases."""
    voices = [song.piano]
    if rng.random() < 0.45:
        notes, on_top = song.piano.notes, is_tune(song.piano.notes)
        voices = [band.lead(notes[on_top], rng), Voice(notes[~on_top], int(rng.choice(band.BACKINGS)))]
        tick_s = float(np.median(np.diff(song.rhythm.beats_s))) / 2
        kits = {phrase.label: band.drums(60, tick_s, rng) for phrase in song.phrasings[0] if rng.random() < 0.3}
        for phrase in song.phrasings[0]:
            if kit := kits.get(phrase.label):
                voices.append(_placed(kit, phrase))
    return Track(voices, song.rhythm, song.chords, song.phrasings)


def made_up(rng: np.random.Generator) -> Track:
    """Strains of eight bars, alone or with a band."""
    idiom, beat_s, per_bar = one_of(IDIOMS, rng), rng.uniform(0.4, 0.7), int(rng.choice([2, 3, 4, 4]))
    form, strain_s, alone = str(rng.choice(FORMS)), 8 * per_bar * beat_s, rng.random() < 0.5
    phrases = [Span(index * strain_s, (index + 1) * strain_s, letter) for index, letter in enumerate(form)]
    voices, names, program = [], [], int(rng.choice(band.LEADS))
    for letter in sorted(set(form)):
        chords = progression(idiom, 0, chord_s=strain_s / 8, seconds=strain_s - 0.01, rng=rng)
        tune = improvised(chords, idiom.scales[0], 0, tick_s=beat_s / 2, rng=rng)
        if rng.random() < 0.6:  # The answer opens as the question did.
            opening = tune[tune[:, 0] < strain_s / 4 - 0.01] + (strain_s / 2, strain_s / 2, 0)
            tune = np.vstack([tune[np.abs(tune[:, 0] + 0.01 - strain_s * 5 / 8) > strain_s / 8], opening])
        parts = [replace(band.lead(tune, rng), program=program)]
        if not alone:
            parts += [band.backing(chords, beat_s / 2, rng), band.bass(chords, beat_s / 2, rng)]
        for phrase in (phrase for phrase in phrases if phrase.label == letter):
            voices += [_placed(part, phrase) for part in parts]
            names += [Span(phrase.start_s + c.start_s, phrase.start_s + c.end_s, chord_name(c.root, 0)) for c in chords]
    beats_s = tuple((np.arange(8 * per_bar * len(form)) * beat_s).tolist())
    return Track(voices, Rhythm(beats_s, beats_s[::per_bar], None, None, ()), () if alone else names, [phrases])


def steps_of(track: Track, rng: np.random.Generator) -> Steps:
    """Whole or cut short, as a score or as a sound, and with the mistakes of a beat tracker."""
    seconds = track.phrasings[0][-1].end_s + rng.uniform(0, 3)
    seconds = min(seconds, rng.uniform(25, 120)) if rng.random() < 0.15 else seconds
    if rng.random() < 0.2:
        notes = np.vstack([voice.notes for voice in track.voices if not voice.drums])
        semitones = Semitones.written(notes[:, 0], notes[:, 1], notes[:, 2], seconds)
    else:
        semitones = Semitones.heard(sampled(track.voices, seconds, rng), seconds)
    return Steps.of(semitones, _mistaken(track.rhythm, rng), track.chords if rng.random() < 0.9 else ())


def example_of(steps: Steps, track: Track) -> Example:
    starts = np.zeros(len(steps) + 1, np.float32)
    for phrases in track.phrasings:
        nearest = [np.abs(steps.edges_s - phrase.start_s).argmin() for phrase in phrases]
        starts[nearest] += 1 / len(track.phrasings)
    return Example(*cues_of(steps), starts[:-1])


def fitted(examples: Sequence[Example], rng: np.random.Generator, *, report: Report) -> tuple[bytes, bytes]:
    torch.manual_seed(0)
    inputs, repeats = examples[0].cues.shape[1], examples[0].repeats.shape[1]
    first = FrameNetwork(inputs, HANDED_ON, width=WIDTH, dilations=DILATIONS, dropout=DROPOUT)
    second = FrameNetwork(inputs + (1 + repeats) * HANDED_ON, 1, width=WIDTH, dilations=DILATIONS, dropout=DROPOUT)

    def next_loss() -> torch.Tensor:
        batch = [examples[index] for index in rng.integers(len(examples), size=BATCH)]
        cues, places, starts = _end_to_end(batch)
        with torch.autocast("cpu"):
            early = first(dropout(cues, CUE_DROPOUT)[None])[0].float()
            late = second(torch.hstack([dropout(cues, CUE_DROPOUT), early, early[places].flatten(1)])[None])[0].float()
        return (
            binary_cross_entropy_with_logits(late[:, 0], starts)
            + binary_cross_entropy_with_logits(early[:, 0], starts) / 2
        )

    fit(torch.nn.ModuleList([first, second]), next_loss, steps=STEPS, decay=DECAY, report=report)
    return first.saved(), second.saved()


def _end_to_end(batch: Sequence[Example]) -> tuple[torch.Tensor, ...]:
    """One long track, which wastes no padding, cut to a fixed size, which torch runs faster."""
    firsts = np.cumsum([0, *(len(example.cues) for example in batch[:-1])])
    places = np.vstack([example.repeats + first for example, first in zip(batch, firsts, strict=True)])
    columns = np.vstack([example.cues for example in batch]), places, np.hstack([example.starts for example in batch])
    cues, places, starts = (column[np.arange(BATCH * LENGTH) % len(column)] for column in columns)
    return tuple(map(torch.from_numpy, (cues, np.minimum(places, len(cues) - 1), starts)))


def _placed(voice: Voice, phrase: Span) -> Voice:
    notes = voice.excerpt(0, phrase.end_s - phrase.start_s).notes
    return replace(voice, notes=notes + np.array([phrase.start_s, phrase.start_s, 0, 0]))


def _mistaken(rhythm: Rhythm, rng: np.random.Generator) -> Rhythm:
    beats_s = np.array(rhythm.beats_s)
    downbeats = np.flatnonzero(np.isin(beats_s, rhythm.downbeats_s))
    if rng.random() < 0.05:
        return Rhythm((), (), None, None, ())
    if rng.random() < (0.35 if np.median(np.diff(beats_s)) > 0.65 else 0.03):  # twice as fast
        beats_s = np.interp(np.arange(2 * len(beats_s) - 1) / 2, np.arange(len(beats_s)), beats_s)
        downbeats = np.union1d(2 * downbeats, downbeats[:-1] + downbeats[1:])
    if rng.random() < 0.2:  # out of step from some bar on
        downbeats[rng.integers(len(downbeats)) * rng.integers(2) :] += rng.choice([1, 2, 2, 2, 3])
    downbeats_s = beats_s[downbeats[downbeats < len(beats_s)]]
    return Rhythm(tuple(beats_s.tolist()), tuple(downbeats_s.tolist()), None, None, ())
