"""Beats, downbeats, tempo and metre, beside librosa in the same run. None of these sets is used in training."""

from collections import Counter
from pathlib import Path

import click
import librosa
import mir_eval
import numpy as np

from benchmarks.cpu_time import cpu_s
from benchmarks.reference import SOURCES
from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.effects import produced
from mused_engine.corpus.rendering import render, score_voices
from mused_engine.corpus.sources import heard
from mused_engine.dance.elements import Rhythm
from mused_engine.dance.rhythm import rhythm_of
from mused_engine.score.formats import read_score
from mused_engine.score.model import QUARTER
from mused_engine.score.playing import perform

SKIPPED_S = 5.0
"""By convention the first seconds are not scored."""
TEMPO_SLACK = 0.04
WRITTEN = {"2/2": "duple", "2/4": "duple", "4/4": "duple", "3/4": "triple", "6/8": "compound"}
HEARD = {2: "duple", 4: "duple", 3: "triple", 6: "compound", None: "none"}
QUARTERS_A_MINUTE = {"duple": (100, 200), "triple": (100, 180), "compound": (110, 190)}
PROGRAMS = (0, 21, 24, 40, 71, 73)
"""Piano, accordion, guitar, violin, clarinet and flute."""
TUNES_OF_EACH = 60
TUNE_S = 30


@click.group()
def main() -> None:
    pass


@main.command()
def beats() -> None:
    """On real recordings."""
    figures = []
    for row in SOURCES.index("dance/rhythm_key"):
        samples, bpm = heard(row), float(row["bpm"])
        true_s, places = np.loadtxt(Path(row["file"]).with_name(row["beats"])).T
        ours, (peer_bpm, peer_s) = _ours(samples), _librosa(samples)
        figures.append(
            {
                "beat F1": _f1(true_s, np.array(ours.beats_s)),
                "beat F1, librosa": _f1(true_s, peer_s),
                "downbeat F1": _f1(true_s[places == 1], np.array(ours.downbeats_s)),
                "tempo": _near(ours.tempo_bpm, bpm),
                "tempo, librosa": _near(peer_bpm, bpm),
                "tempo, or half or double": any(_near(ours.tempo_bpm, bpm * times) for times in (0.5, 1, 2)),
                "share in free time": _free_share(ours, samples),
            }
        )
    for name in figures[0]:
        values = [clip[name] for clip in figures]
        print(f"{name}: {np.mean(values):.3f} ± {np.std(values) / np.sqrt(len(values)):.3f}")


@main.command()
def metre() -> None:
    """On dance tunes, rendered as a bare melody without accents."""
    rng = np.random.default_rng(0)
    rows = SOURCES.index("dance/dance_tunes")
    recalls = []
    for kind, tempos in QUARTERS_A_MINUTE.items():
        tunes = [row for row in rows if WRITTEN.get(row["meter"]) == kind]
        answers: Counter[str] = Counter()
        for number in rng.permutation(len(tunes))[:TUNES_OF_EACH]:
            path = Path(tunes[number]["file"])
            score = read_score(path.read_bytes(), path.name).score
            speed = rng.uniform(*tempos) / 60 * float(perform(score).seconds(QUARTER))
            voices = [voice.varied(speed=speed) for voice in score_voices(score, program=rng.choice(PROGRAMS))]
            samples = render(voices, seconds=TUNE_S)
            answers[HEARD[_ours(produced(samples, rng) if number % 2 else samples).beats_per_bar]] += 1
        recalls.append(answers[kind] / answers.total())
        print(f"{kind}: {dict(answers)}")
    print(f"balanced: {np.mean(recalls):.3f}")


@main.command()
def speed() -> None:
    """CPU seconds for each minute, with the spectra, on one minute and on twenty."""
    music = np.concatenate([heard(row) for row in SOURCES.index("dance/rhythm_key")[::5]])
    for minutes in (1, 20):
        samples = np.resize(music, minutes * 60 * RATE)
        ours_s, peer_s = (min(cpu_s(method, samples) for _ in range(3)) / minutes for method in (_ours, _librosa))
        print(f"{minutes} min: {ours_s:.3f}; librosa, for beats alone: {peer_s:.3f}")


def _ours(samples: Singles) -> Rhythm:
    return rhythm_of(Features(Audio(samples, RATE)))


def _librosa(samples: Singles) -> tuple[float, Floats]:
    """With its default frames, which it counts at 22,050 Hz."""
    bpm, beats_s = librosa.beat.beat_track(y=librosa.resample(samples, orig_sr=RATE, target_sr=22050), units="time")
    return float(np.ravel(bpm)[0]), beats_s


def _f1(true_s: Floats, found_s: Floats) -> float:
    true_s, found_s = true_s[true_s >= SKIPPED_S], found_s[found_s >= SKIPPED_S]
    return float(mir_eval.beat.f_measure(true_s, found_s)) if len(found_s) else 0.0


def _near(bpm: float | None, true_bpm: float) -> bool:
    return bpm is not None and abs(bpm / true_bpm - 1) <= TEMPO_SLACK


def _free_share(rhythm: Rhythm, samples: Singles) -> float:
    return sum(end_s - start_s for start_s, end_s in rhythm.free_time_s) * RATE / len(samples)


if __name__ == "__main__":
    main()
