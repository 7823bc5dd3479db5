"""The stages of training, in order."""

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save

from mused_engine.audio.pitch import PitchTrack
from mused_engine.networks.running import Network
from mused_engine.search.hum import hum_of
from mused_engine.search.training.calibrating import confidence_weights
from mused_engine.search.training.contests import Contest, contest_of
from mused_engine.search.training.judging import case_of, trained_judge
from mused_engine.search.training.listening import own_pitch, trained_voice
from mused_engine.search.training.recordings import (
    Recording,
    read_backgrounds,
    read_clip,
    read_melodies,
    read_recordings,
    tracked_over,
)
from mused_engine.search.training.shelves import HUMMED, Shelf, draw_shelves, song_of
from mused_engine.search.training.variants import variants
from mused_engine.search.voice import singer_alone

Report = Callable[[str], None]
Takes = dict[Recording, list[PitchTrack]]
"""For each hum, its pitch with speech behind it and with music."""


def trained_weights(data: Path, *, report: Report) -> list[bytes]:
    """The contents of `model.FILES`."""
    rng = np.random.default_rng(0)
    report("Tracking the hums")
    backgrounds = read_backgrounds(data, "train").values()
    takes = {
        recording: [tracked_over(read_clip(recording.path), clips, rng) for clips in backgrounds]
        for recording in read_recordings(data, "train")
    }
    torch.manual_seed(0)
    voice = voice_from(takes, rng, report)
    report("Finding each hum's rivals")
    shelves = draw_shelves(data, rng)
    contests = contests_from(data, takes, Network.of(voice), shelves, rng)
    judge = trained_judge([case_of(contest) for contest in contests], rng, report=report)
    return [voice, judge, save({"weights": confidence_weights(Network.of(judge), contests, shelves, rng)})]


def voice_from(takes: Takes, rng: np.random.Generator, report: Report) -> bytes:
    pairs = [(track, own_pitch(each)) for each, accompanied in takes.items() for track in (each.track, *accompanied)]
    return trained_voice(pairs, rng, report=report)


def contests_from(
    data: Path, takes: Takes, voice: Network, shelves: Sequence[Shelf], rng: np.random.Generator
) -> list[Contest]:
    songs = {name: song_of(melody) for name, melody in read_melodies(data, *HUMMED).items()}
    contests = []
    for recording, accompanied in takes.items():
        alone, *others = (singer_alone(track, voice) for track in (recording.track, *accompanied))
        if all(map(hum_of, (alone, *others))):
            for hum in filter(None, map(hum_of, variants(alone, others, rng))):
                shelf = shelves[int(rng.integers(len(shelves)))]
                contests.append(contest_of(hum, recording.target, songs[recording.target], shelf))
    return contests
