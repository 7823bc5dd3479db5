"""Barlines that the notes contradict. A sequencer rules bars of four from its first tick, wherever the music starts."""

import numpy as np

from mused_engine.arrays import Floats, Singles
from mused_engine.dance.rhythm.paths import bar_path
from mused_engine.score.playing import Performance

FEWEST_BEATS = 32
LEAST_VOICES = 1.5
"""Notes at once, on average. A tune alone says too little about its bars to overrule them."""
LEAST_GAIN = 0.5
"""In standard deviations for each bar: how much better other downbeats must fit than the written ones."""


def downbeats_in(performance: Performance, beats: list[int], written: list[int]) -> list[int]:
    """Some of the beats, in ticks: the written ones, unless chords and bass notes plainly change on others."""
    notes = [note[:3] for part in performance.parts for note in part]
    if len(beats) < FEWEST_BEATS or not notes:
        return written
    onsets, durations, pitches = np.array(notes, np.float64).T
    if durations.sum() < LEAST_VOICES * np.ptp([onsets.min(), (onsets + durations).max()]):
        return written
    places = np.interp([onsets, onsets + durations], beats, np.arange(len(beats)))
    evidence = _evidence(places, np.rint(pitches).astype(int), len(beats))
    found = bar_path(np.outer(evidence, np.arange(4) == 0))[0] == 0
    gain = evidence[found].mean() - evidence[np.isin(beats, written)].mean()
    return np.array(beats)[found].tolist() if gain > LEAST_GAIN else written


def _evidence(places: Floats, pitches: np.ndarray, count: int) -> Singles:
    """For each beat, how new its harmony is and how low its bass. `places` are the notes' starts and ends."""
    firsts = (places[0] + 1 / 8).astype(int)
    tones = np.zeros((count + 4, 12))
    np.add.at(tones, (firsts + 2, pitches % 12), np.clip(places[1] - places[0], 0.25, 2))
    pairs = np.sqrt(tones[:-1] + tones[1:])
    pairs /= np.linalg.norm(pairs, axis=1, keepdims=True) + 1e-9
    novelty = (pairs[2 : count + 2] ** 2 - pairs[2 : count + 2] * pairs[:count]).sum(axis=1)
    on_beat = places[0] - firsts < 1 / 8
    lowest = np.full(count, np.median(pitches))
    np.minimum.at(lowest, firsts[on_beat], pitches[on_beat])
    return np.asarray(_standard(_standard(novelty) - _standard(lowest)), np.float32)


def _standard(values: Floats) -> Floats:
    return np.asarray((values - values.mean()) / (values.std() + 1e-9))
