"""Trains the two rhythm networks: on rendered music, then also on real recordings that they label themselves."""

from collections.abc import Iterator, Sequence

import numpy as np
import torch
from scipy.special import expit, softmax
from torch.nn import functional

from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.clips import Clip, clip_of, draw_clip
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.sources import Sources, heard
from mused_engine.dance.rhythm.cues import Cues
from mused_engine.dance.rhythm.evidence import Evidence
from mused_engine.dance.rhythm.frames import BEAT, PHASE, PLACE, PLACES, PULSE, frame_inputs
from mused_engine.dance.rhythm.periodicity import period_inputs
from mused_engine.dance.rhythm.training.lessons import SHORTEST, Lesson, frame_batch, period_batch
from mused_engine.metres import BEATS_IN
from mused_engine.networks.running import Network
from mused_engine.networks.training import FrameNetwork, Report, fit_with_muon

CLIPS = 2100
HARD_KINDS = ("waltz", "waltz", "jig", "reel") * 100 + ("free time",) * 120 + ("hiss",) * 15
"""More clips where a bare tune must give the metre, or show that it has none."""
PERIOD_STEPS, FIRST_STEPS = 1200, 1800
ROUNDS = (1200, 3000)
"""Steps after each labelling of the real recordings."""
DILATIONS = (1, 2, 4, 8, 16, 32, 64, 11, 27, 90)
PEAK_RATE = 6e-3
REAL_SHARE = 0.35
"""Of each batch, once there are real recordings with labels."""
TRUSTED_SHARE = 0.75
"""Of the real recordings. The beats of the rest are too often wrong to learn from."""
TRUSTED_PLACES = 0.5
"""The mean chance that the places in the bar need, to be learnt from."""


def trained_weights(sources: Sources, *, report: Report) -> tuple[bytes, bytes]:
    """Of the frame network and the periodicity network."""
    torch.manual_seed(0)
    rng = np.random.default_rng(0)
    rendered = [Lesson(_cues(clip.samples), clip.beats_s, clip.places, clip.metre) for clip in _clips(sources, rng)]
    frames = frame_network(rendered[0])
    teach_frames(frames, rendered, [], rng, steps=FIRST_STEPS, report=report)
    periods = period_network(rendered, rng, steps=PERIOD_STEPS, report=report).saved()
    recordings = [_cues(heard(row)) for row in sources.index("dance/emotion")]
    for steps in ROUNDS:
        real = self_labelled(recordings, Network.of(frames.saved()), Network.of(periods))
        teach_frames(frames, rendered, real, rng, steps=steps, report=report)
    return frames.saved(), periods


def self_labelled(recordings: Sequence[Cues], frames: Network, periods: Network) -> list[Lesson]:
    """The recordings on whose beats the two networks agree best, with those beats as labels."""
    lessons, trusts = [], []
    for cues in (cues for cues in recordings if len(cues.bands) >= SHORTEST):
        evidence = Evidence.of(cues, frames, periods)
        beats = evidence.beats(slice(0, len(cues.bands)))
        metre, places = evidence.bars([beats])
        chances = softmax(evidence.frames[beats, PLACES[metre]], axis=1)[np.arange(len(beats)), places]
        lessons.append(
            Lesson(cues, evidence.seconds(beats), places if chances.mean() > TRUSTED_PLACES else None, metre)
        )
        trusts.append(expit(evidence.frames[beats, BEAT]).mean() * evidence.period_chances(beats).sum(axis=1).mean())
    return [lessons[number] for number in np.argsort(trusts)[::-1][: round(TRUSTED_SHARE * len(lessons))]]


def frame_network(lesson: Lesson) -> FrameNetwork:
    return FrameNetwork(frame_inputs(lesson.levels).shape[1], PHASE.stop, width=64, dilations=DILATIONS)


def teach_frames(
    network: FrameNetwork,
    rendered: Sequence[Lesson],
    real: Sequence[Lesson],
    rng: np.random.Generator,
    *,
    steps: int,
    report: Report,
) -> None:
    pulseless = [lesson for lesson in rendered if lesson.metre is None]

    def next_loss() -> torch.Tensor:
        inputs, targets = map(torch.from_numpy, frame_batch(_drawn(rendered, real, 10, rng), pulseless, rng))
        with torch.autocast("cpu"):
            outputs = network(inputs).float().flatten(end_dim=1)
        beat, pulse, place, phase = targets.flatten(end_dim=1).T
        return (
            4 * functional.binary_cross_entropy_with_logits(outputs[:, BEAT], beat)
            + 0.5 * functional.binary_cross_entropy_with_logits(outputs[:, PULSE], pulse)
            + 0.5 * functional.cross_entropy(outputs[:, PLACE], place.long())
            + 0.4 * functional.cross_entropy(outputs[:, PHASE], phase.long())
        )

    fit_with_muon(network, next_loss, steps=steps, rate=PEAK_RATE, report=report)


def period_network(rendered: Sequence[Lesson], rng: np.random.Generator, *, steps: int, report: Report) -> FrameNetwork:
    pulsed = [lesson for lesson in rendered if lesson.metre]
    inputs = period_inputs(pulsed[0].likenesses).shape[1]
    network = FrameNetwork(inputs, len(BEATS_IN), width=48, dilations=(1, 3), dropout=0.1)

    def next_loss() -> torch.Tensor:
        inputs, targets = map(torch.from_numpy, period_batch(_drawn(pulsed, [], 24, rng), rng))
        with torch.autocast("cpu"):
            outputs = network(inputs).float()
        return functional.cross_entropy(outputs.flatten(1), targets.flatten(1))

    fit_with_muon(network, next_loss, steps=steps, rate=PEAK_RATE, report=report)
    return network


def _drawn(rendered: Sequence[Lesson], real: Sequence[Lesson], count: int, rng: np.random.Generator) -> list[Lesson]:
    pools = [real if real and rng.random() < REAL_SHARE else rendered for _ in range(count)]
    return [one_of(pool, rng) for pool in pools]


def _clips(sources: Sources, rng: np.random.Generator) -> Iterator[Clip]:
    yield from (draw_clip(sources, rng) for _ in range(CLIPS))
    yield from (clip_of(kind, sources, rng) for kind in HARD_KINDS)


def _cues(samples: Singles) -> Cues:
    return Cues.of(Features(Audio(samples, RATE)))
