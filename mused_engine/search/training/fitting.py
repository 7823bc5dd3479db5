"""The stages of training, in order."""

from collections.abc import Sequence

import numpy as np
import torch
from safetensors.numpy import save

from mused_engine.audio.pitch import PitchTrack
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.sources import Sources, audio_of
from mused_engine.networks.running import Network
from mused_engine.networks.training import Report
from mused_engine.search.hum import hum_of
from mused_engine.search.training.calibrating import confidence_weights
from mused_engine.search.training.contests import Contest, contest_of
from mused_engine.search.training.judging import case_of, trained_judge
from mused_engine.search.training.listening import own_pitch, trained_voice
from mused_engine.search.training.recordings import (
    Recording,
    read_backgrounds,
    read_recordings,
    tracked_over,
)
from mused_engine.search.training.shelves import HUMMED, Shelf, draw_shelves, song_of
from mused_engine.search.training.variants import variants
from mused_engine.search.voice import singer_alone

Takes = dict[Recording, list[PitchTrack]]
"""For each hum, its pitch with speech behind it and with music."""


def trained_weights(sources: Sources, *, report: Report) -> list[bytes]:
    """The contents of `model.FILES`."""
    rng = np.random.default_rng(0)
    report("Tracking the hums")
    backgrounds = read_backgrounds(sources, "train").values()
    takes = {
        recording: [tracked_over(audio_of(recording.row), clips, rng) for clips in backgrounds]
        for recording in read_recordings(sources, "train")
    }
    torch.manual_seed(0)
    voice = voice_from(takes, rng, report)
    report("Finding each hum's rivals")
    shelves = draw_shelves(sources, rng)
    contests = contests_from(sources, takes, Network.of(voice), shelves, rng)
    judge = trained_judge([case_of(contest) for contest in contests], rng, report=report)
    return [voice, judge, save({"weights": confidence_weights(Network.of(judge), contests, shelves, rng)})]


def voice_from(takes: Takes, rng: np.random.Generator, report: Report) -> bytes:
    pairs = [(track, own_pitch(each)) for each, accompanied in takes.items() for track in (each.track, *accompanied)]
    return trained_voice(pairs, rng, report=report)


def contests_from(
    sources: Sources, takes: Takes, voice: Network, shelves: Sequence[Shelf], rng: np.random.Generator
) -> list[Contest]:
    songs = {name: song_of(melody) for name, melody in sources.melodies(*HUMMED).items()}
    contests = []
    for recording, accompanied in takes.items():
        alone, *others = (singer_alone(track, voice) for track in (recording.track, *accompanied))
        if all(map(hum_of, (alone, *others))):
            for hum in filter(None, map(hum_of, variants(alone, others, rng))):
                shelf = one_of(shelves, rng)
                contests.append(contest_of(hum, recording.target, songs[recording.target], shelf))
    return contests
