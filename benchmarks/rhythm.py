"""Onsets of claps (synthetic) and of sung syllables (SSVD), beside librosa: `python -m benchmarks.rhythm [train]`."""

import sys
import time
from collections.abc import Callable, Iterable, Iterator

import librosa
import mir_eval
import numpy as np

from benchmarks.reference import SOURCES
from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio
from mused_engine.corpus.sources import audio_of
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from mused_engine.score.unpitched import with_strokes_sounded
from mused_engine.singing.rhythm.onsets import find_onsets
from mused_engine.singing.rhythm.patterns import LEVELS, write_pattern
from mused_engine.singing.rhythm.synthetic import Room, Sound, perform_in

Take = tuple[Audio, Floats]
SEEDS = {"train": range(60), "test": range(10_000, 10_150)}
LIBROSA_DELTAS = (0.07, 0.15, 0.25)
"""Its default, and two stricter thresholds."""


def synthetic(seeds: Iterable[int], sound: Sound) -> Iterator[Take]:
    """Half of the rooms have a distinct echo, and a third of the takes have the click in them."""
    for seed in seeds:
        rng = np.random.default_rng(seed)
        score = read_jianpu_score(write_pattern(1 + seed % len(LEVELS), seed=seed)).score
        written_s = passage_of(with_strokes_sounded(score), speed=rng.uniform(0.9, 1.4)).onsets_s
        onsets_s = rng.uniform(0.3, 2) + written_s + rng.normal(0, 0.015, len(written_s))
        room = Room(
            reverberation_s=rng.uniform(0.15, 1.2),
            reverberation_db=rng.uniform(-15, 3),
            echo_s=rng.uniform(0.04, 0.2),
            echo_db=rng.uniform(-20, -8) if rng.random() < 0.5 else -np.inf,
            noise_db=rng.uniform(-45, -15),
        )
        beeps_s = np.arange(0.1, onsets_s[-1], 0.7) if seed % 3 == 0 else None
        yield perform_in(room, onsets_s, rng=rng, sound=sound, beeps_s=beeps_s), onsets_s


def sung(split: str) -> Iterator[Take]:
    for row in SOURCES.index("singing"):
        if (row["corpus"], row["split"]) == ("ssvd", split):
            yield audio_of(row), np.sort(SOURCES.labels(row)[:, 0])


def peer(delta: float) -> Callable[[Audio], Floats]:
    def detect(audio: Audio) -> Floats:
        strength = librosa.onset.onset_strength(y=audio.samples, sr=audio.rate, hop_length=160, n_fft=512)
        return librosa.onset.onset_detect(
            onset_envelope=strength, sr=audio.rate, hop_length=160, units="time", delta=delta
        )

    return detect


def measure(title: str, takes: list[Take], *, window_s: float) -> None:
    written, minutes = sum(len(onsets_s) for _, onsets_s in takes), sum(audio.duration_s for audio, _ in takes) / 60
    print(f"{title}: {len(takes)} takes, {written} onsets, within {1000 * window_s:.0f} ms")
    for name, detect in {"MusEd": find_onsets, **{f"librosa {delta}": peer(delta) for delta in LIBROSA_DELTAS}}.items():
        detect(takes[0][0])
        began_s = time.process_time()
        found = [detect(audio) for audio, _ in takes]
        spent_s = time.process_time() - began_s
        pairs = zip(takes, found, strict=True)
        hits = sum(len(mir_eval.util.match_events(onsets_s, own, window_s)) for (_, onsets_s), own in pairs)
        recall, precision = hits / written, hits / sum(map(len, found))
        print(f"  {name:14} recall {recall:.2%}  precision {precision:.2%}  {spent_s / minutes:.3f} CPU s a minute")


if __name__ == "__main__":
    split = sys.argv[1] if sys.argv[1:] else "test"
    measure("Synthetic claps", list(synthetic(SEEDS[split], "clap")), window_s=0.03)
    measure("Synthetic knocks", list(synthetic(SEEDS[split][:50], "knock")), window_s=0.03)
    measure("Synthetic chant", list(synthetic(SEEDS[split][:50], "chant")), window_s=0.05)
    measure("SSVD sol-fa", list(sung(split)), window_s=0.05)
