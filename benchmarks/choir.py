"""The virtual choir's speed and alignment on synthetic takes, and how little a real take's score depends on chance."""

import argparse
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

import numpy as np
from scipy.signal import resample_poly

from benchmarks.singing_data import passage_from, ssvd
from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.audio.playable import playable_copy
from mused_engine.score.passage import Passage
from mused_engine.singing.assess import assess_singing
from mused_engine.singing.choir.mix_plan import Sung, plan_for, sung_in
from mused_engine.singing.choir.mixing import RATE, Mixer
from mused_engine.singing.choir.stretching import Stretcher
from mused_engine.singing.synthetic import synthesise_voice

SECTION_PITCHES = (71, 64, 59, 50)
SINGERS_IN_SECTION = 10
TAKE_S = 180
STORED_RATE = 48000
ASSESSED_RATE = 16000
DELAYS_S = (0.005, 0.333, 2.0)


def line(seconds: float, middle: int, rng: np.random.Generator) -> Passage:
    durations_s = rng.choice([0.3, 0.6, 0.6, 1.2], round(seconds / 0.3))
    durations_s = durations_s[durations_s.cumsum() <= seconds]
    steps = rng.integers(-2, 3, len(durations_s)).cumsum()
    return passage_from(middle + np.array([-5.0, -3, -1, 0, 2, 4, 5])[np.abs(steps % 12 - 6)], durations_s)


def take_of(passage: Passage, rng: np.random.Generator) -> tuple[Audio, Floats, Floats]:
    """With its true onsets and keys. Its start, tempo, rubato, hesitations, key and drift are its own."""
    count = len(passage)
    rubato = 1 + 0.08 * np.sin(np.arange(count) / 8 + rng.uniform(0, 7))
    durations_s = passage.durations_s * rng.uniform(0.88, 1.12) * rubato + rng.normal(0, 0.02, count)
    pauses_s = np.where(rng.random(count) < 0.02, rng.uniform(0.4, 2, count), 0)
    onsets_s = rng.uniform(0.3, 3) + (durations_s + pauses_s).cumsum() - durations_s
    keys = rng.integers(-2, 3) + np.linspace(0, rng.uniform(-0.8, 0.3), count)
    seconds = onsets_s[-1] + durations_s[-1] + 0.5
    return synthesise_voice(onsets_s, durations_s, passage.pitches + keys, seconds=seconds, rng=rng), onsets_s, keys


def at_rate(audio: Audio, rate: int) -> Audio:
    return Audio(resample_poly(audio.samples, rate, audio.rate).astype(np.float32), rate)


def heard_in(audio: Audio, passage: Passage) -> Sung:
    sung = sung_in(assess_singing(audio, passage), passage)
    assert sung
    return sung


def speed() -> None:
    """One take for each section stands for its ten, and is decoded and moved afresh each time."""
    rng, sections = np.random.default_rng(0), []
    with tempfile.TemporaryDirectory() as folder:
        for middle in SECTION_PITCHES:
            passage, path = line(TAKE_S, middle, rng), Path(folder, str(middle))
            audio = take_of(passage, rng)[0]
            path.write_bytes(playable_copy(at_rate(audio, STORED_RATE)))
            sections.append((path, heard_in(audio, passage)))
        with ProcessPoolExecutor(1, get_context("forkserver")) as apart:  # so that the memory is the mixing's alone
            apart.submit(mix, sections).result()


def mix(sections: list[tuple[Path, Sung]]) -> None:
    Stretcher(np.zeros(RATE, np.float32), RATE).render(*[np.arange(2.0)] * 3)
    started_s, decoding_s = time.process_time(), 0.0

    def decoded(path: Path, sung: Sung) -> Iterator[tuple[Audio, Sung]]:
        nonlocal decoding_s
        for _ in range(SINGERS_IN_SECTION):
            before_s = time.process_time()
            audio = decode(path, max_seconds=MAX_TAKE_S, rate=RATE)
            decoding_s += time.process_time() - before_s
            yield audio, sung

    mixer = Mixer(plan_for([sung for _, sung in sections]))
    for path, sung in sections:
        playable_copy(mixer.add_section(decoded(path, sung)))
    choir = mixer.choir()
    playable_copy(choir)
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    print(
        f"{len(sections) * SINGERS_IN_SECTION} takes, {choir.duration_s:.0f} s of choir: "
        f"{time.process_time() - started_s:.1f} CPU s, {decoding_s:.1f} of them decoding; {peak_mb:.0f} MB at most"
    )


def alignment() -> None:
    rng = np.random.default_rng(1)
    passages = [line(30, middle, rng) for middle in SECTION_PITCHES for _ in range(4)]
    takes = [take_of(passage, rng) for passage in passages]
    heard = [heard_in(audio, passage) for (audio, *_), passage in zip(takes, passages, strict=True)]
    errors_s: dict[str, list[float]] = {"mapped": [], "heard in the result": [], "one start and tempo": []}
    plan, cents = plan_for(heard), []
    for passage, (audio, onsets_s, _), sung in zip(passages, takes, heard, strict=True):
        phrases, wanted_s = plan.phrases_of(sung), plan.time_of(passage.onsets_s)
        from_s, to_s = (np.concatenate([getattr(each, name) for each in phrases]) for name in ("heard_s", "wanted_s"))
        errors_s["mapped"] += list(np.interp(onsets_s, from_s, to_s) - wanted_s)
        errors_s["one start and tempo"] += list(np.polyval(np.polyfit(onsets_s, wanted_s, 1), onsets_s) - wanted_s)
        again = heard_in(at_rate(Mixer(plan).add_section([(at_rate(audio, RATE), sung)]), ASSESSED_RATE), passage)
        errors_s["heard in the result"] += list(again.heard_s - plan.time_of(again.written_s))
        cents += list(100 * (again.keys - plan.key))
    for name, errors in errors_s.items():
        middle, most = np.percentile(1000 * np.abs(errors), [50, 95])
        print(f"{len(errors)} onsets, {name}: median {middle:.0f} ms, 95% within {most:.0f} ms")
    print(f"Key in the result: 95% within {np.percentile(np.abs(cents), 95):.0f} cents")


def invariance(split: str, takes: int | None) -> None:
    """A take is moved to the octave that most voices can also reach."""
    changes: dict[str, list[float]] = {"delayed": [], "an octave away": []}
    for take in ssvd(split)[:takes]:
        audio, passage = take.audio, take.passage
        plain = assess_singing(audio, passage).score or 0
        whole_s, octave = np.array([0, audio.duration_s]), 12 if np.median(passage.pitches) + take.key < 60 else -12
        versions = [("delayed", np.pad(audio.samples, (round(delay_s * audio.rate), 0))) for delay_s in DELAYS_S]
        moved = Stretcher(audio.samples, audio.rate).render(whole_s, whole_s, np.full(2, octave))
        for name, samples in [*versions, ("an octave away", moved)]:
            changes[name].append((assess_singing(Audio(samples, audio.rate), passage).score or 0) - plain)
    for name, points in changes.items():
        sizes = np.abs(points)
        print(
            f"SSVD {split}, {name}: {(sizes <= 2).sum()} of {len(sizes)} within 2 points, "
            f"median {np.median(sizes):.1f}, at most {sizes.max():.1f}, mean change {np.mean(points):+.1f}"
        )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("what", choices=["speed", "alignment", "invariance"])
    parser.add_argument("--split", choices=["train", "test"], default="test")
    parser.add_argument("--takes", type=int, help="only the first so many")
    arguments = parser.parse_args()
    if arguments.what == "invariance":
        invariance(arguments.split, arguments.takes)
    else:
        {"speed": speed, "alignment": alignment}[arguments.what]()
