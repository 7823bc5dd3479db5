"""Trains the network that tells gong and mode: Chinese folk tunes against Western song and made-up diatonic tunes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import torch
from torch.nn.functional import binary_cross_entropy_with_logits, cross_entropy

from mused_engine.arrays import Floats, Singles
from mused_engine.corpus.composing import MAJOR
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.sources import Sources
from mused_engine.dance.harmony.pentatonic import FEWEST_NOTES, GONG, MODE, MODES, PENTATONIC, habits, without_repeats
from mused_engine.dance.harmony.training.examples import UNKNOWN
from mused_engine.dance.harmony.training.idioms import IDIOMS, improvised, progression
from mused_engine.dance.harmony.training.songs import FolkTune, folk_tunes, listed_tunes
from mused_engine.networks.training import FrameNetwork, Report, fit

VERSIONS = 6
"""Of each folk tune. The first is as written; the others are cut short or misheard."""
OTHERS = 9000
WIDTH, DECAY = 48, 0.3
STEPS, BATCH = 2000, 128
MODE_WEIGHT = 0.3


class Lesson(NamedTuple):
    inputs: Singles
    gong: int = UNKNOWN  # for a tune that is not pentatonic
    mode: int = UNKNOWN


def trained_weights(sources: Sources, *, report: Report) -> bytes:
    rng = np.random.default_rng(0)
    lessons = folk_lessons(folk_tunes(sources, held_out=False), rng) + other_lessons(
        listed_tunes(sources, "lieder"), rng
    )
    return fitted(lessons, report=report)


def folk_lessons(tunes: Sequence[FolkTune], rng: np.random.Generator) -> list[Lesson]:
    modes: dict[str, int] = {mode: index for index, mode in enumerate(MODES.values())}
    lessons = []
    for tune in tunes:
        for version in range(VERSIONS):
            notes = without_repeats(_misheard(_cut(tune.notes, rng), rng) if version else tune.notes)
            if len(notes) >= FEWEST_NOTES:
                lessons.append(Lesson(habits(notes), tune.gong, modes.get(tune.mode, UNKNOWN)))
    return lessons


def other_lessons(songs: Sequence[Floats], rng: np.random.Generator) -> list[Lesson]:
    lessons: list[Lesson] = []
    while len(lessons) < OTHERS:
        notes = without_repeats(_misheard(_made_up(rng) if rng.random() < 0.15 else _western(songs, rng), rng))
        if len(notes) >= FEWEST_NOTES and len(set(notes[:, 2])) > len(MODES):
            lessons.append(Lesson(habits(notes)))
    return lessons


def fitted(lessons: Sequence[Lesson], *, report: Report) -> bytes:
    torch.manual_seed(0)
    inputs, gongs, modes = (torch.from_numpy(np.array(column)) for column in zip(*lessons, strict=True))
    network = FrameNetwork(inputs.shape[-1], MODE.stop, width=WIDTH, dilations=())

    def next_loss() -> torch.Tensor:
        chosen = torch.randint(len(lessons), (BATCH,))
        with torch.autocast("cpu"):
            outputs = network(inputs[chosen]).float()
        gong, is_pentatonic = gongs[chosen], gongs[chosen] != UNKNOWN
        likeliest = outputs[torch.arange(BATCH), outputs[..., GONG].argmax(dim=1)]
        return (
            cross_entropy(outputs[..., GONG], gong, ignore_index=UNKNOWN)
            + MODE_WEIGHT * cross_entropy(outputs[torch.arange(BATCH), gong, MODE], modes[chosen], ignore_index=UNKNOWN)
            + binary_cross_entropy_with_logits(likeliest[:, PENTATONIC], is_pentatonic.float())
        )

    fit(network, next_loss, steps=STEPS, decay=DECAY, report=report)
    return network.saved()


def _cut(notes: Floats, rng: np.random.Generator) -> Floats:
    """Half of the time, since an excerpt does not end on the tonic."""
    if rng.random() < 0.5:
        return notes
    length = int(len(notes) * rng.uniform(0.5, 0.95))
    return notes[rng.integers(len(notes) - length) :][: max(length, 1)]


def _misheard(notes: Floats, rng: np.random.Generator) -> Floats:
    """With some notes lost, and some split by a slip of a semitone or by a tone of the accompaniment."""
    notes = notes[rng.random(len(notes)) >= rng.uniform(-0.2, 0.2) * np.sign(np.arange(len(notes)))]
    slips = notes[rng.random(len(notes)) < rng.uniform(-0.1, 0.12)]
    slips[:, 0] = slips[:, 1] - np.minimum(slips[:, 1] - slips[:, 0], 0.3) / 2
    slips[:, 2] += rng.choice([-1, 1, -2, 2, 7, -7, -3, -4], len(slips))
    both = np.vstack([notes, slips])
    return np.asarray(both[both[:, 0].argsort(kind="stable")])


def _western(songs: Sequence[Floats], rng: np.random.Generator) -> Floats:
    """Art song is more chromatic than a dance tune, so most excerpts are pressed into their nearest major scale."""
    song = one_of(songs, rng)
    notes = song[rng.integers(max(len(song) - 40, 1)) :][: rng.integers(30, 200)].copy()
    if rng.random() < 0.7:
        in_scale = [np.isin((notes[:, 2] - tonic) % 12, MAJOR) for tonic in range(12)]
        notes[:, 2] += ~max(in_scale, key=np.sum) * rng.choice([-1, 1], len(notes))
    return notes


def _made_up(rng: np.random.Generator) -> Floats:
    idiom = rng.choice([index for index, idiom in enumerate(IDIOMS) if len(idiom.scales[0]) == len(MAJOR)])
    chords = progression(IDIOMS[idiom], 0, chord_s=2, seconds=rng.uniform(20, 60), rng=rng)
    return improvised(chords, IDIOMS[idiom].scales[0] if rng.random() < 0.7 else range(12), 0, tick_s=0.25, rng=rng)
