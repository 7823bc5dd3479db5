"""How well guzheng takes are assessed. A take that is refused, or a note that is `unsure`, counts as a failure.

    python -m benchmarks.guzheng [plucks] [performance] [faults] [techniques] [refusals] [speed] [--train]

`plucks` and `performance` are real recordings; `--train` keeps to the first half of the performance. `faults`,
`techniques` and the long takes of `speed` are synthetic, with room and noise. Thresholds were chosen on the first half
of the performance, on other synthetic takes, and with the single plucks in view: only the second half is unseen.
"""

import sys
import time
import tracemalloc
from collections import Counter
from dataclasses import replace

import numpy as np

from benchmarks import DATA
from benchmarks.guzheng_data import (
    AUDIO,
    delay_line,
    made_up,
    passage_from,
    performance_passage,
    real_plucks,
    resampled,
)
from benchmarks.parts import parser_of
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.audio.spectra import RATE
from mused_engine.guzheng.assess import assess_playing, warm_up
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.guzheng.listening.marks import TECHNIQUE_MARKS
from mused_engine.guzheng.synthetic import play

TRAIN = "--train" in sys.argv
SEEDS = range(12) if TRAIN else range(100, 120)
VOICES = {"partials": None, "delay line": delay_line} | ({} if TRAIN else {"real plucks, resampled": resampled})
HALF_S = 15.7
PLANTED_EVERY = 8


def plucks() -> None:
    clean = caught = 0
    shifts = (-12, -3, -2, -1, 1, 2, 3, 12)
    for key, audio in real_plucks().items():
        result = assess_playing(audio, passage_from([(0, 1, key // 10, ())]))
        clean += result.notes[0].verdict == "correct" and not result.extra_notes and not result.notes[0].techniques
        for shift in shifts:
            caught += (
                assess_playing(audio, passage_from([(0, 1, key // 10 + shift, ())])).notes[0].verdict == "wrong_pitch"
            )
    count = len(real_plucks())
    print(
        f"plucks: {clean}/{count} one right note and nothing else; {caught}/{count * len(shifts)} wrong pitches caught"
    )


def performance() -> None:
    audio, passage = decode(AUDIO / "performance.flac", max_seconds=60), performance_passage()
    first = passage.onsets_s < HALF_S
    spans = {"first half": first} | ({} if TRAIN else {"second half": ~first, "whole": first | ~first})
    verdicts = np.array([note.verdict for note in assess_playing(audio, passage, tuning="G").notes])
    strings = np.array(TUNINGS["G"].open_pitches[::-1])
    caught = {"string": np.zeros((2, len(passage))), "octave": np.zeros((2, len(passage)))}
    for kind, tally in caught.items():
        for side, step in enumerate((1, -1)):
            places = np.searchsorted(strings, passage.pitches)
            steps = step * (1 if kind == "string" else 5)
            others = strings[
                np.where((places + steps >= 0) & (places + steps < len(strings)), places + steps, places - steps)
            ]
            for start in range(PLANTED_EVERY):
                rows = np.arange(start, len(passage), PLANTED_EVERY)
                pitches = passage.pitches.copy()
                pitches[rows] = others[rows]
                notes = assess_playing(audio, replace(passage, pitches=pitches), tuning="G").notes
                tally[side, rows] = [notes[row].verdict in ("wrong_pitch", "missed") for row in rows]
            # A pitch that the chord has anyway is not an error.
            written = set(zip(passage.onsets_s, passage.pitches, strict=True))
            tally[side, [note in written for note in zip(passage.onsets_s, others, strict=True)]] = np.nan
    for name, span in spans.items():
        blamed = np.isin(verdicts[span], ("wrong_pitch", "missed")).mean()
        print(
            f"performance, {name} ({span.sum()} notes): confirmed {(verdicts[span] == 'correct').mean():.1%}, "
            f"blamed {blamed:.1%}; planted errors caught: "
            + ", ".join(f"{kind} {np.nanmean(tally[:, span]):.1%}" for kind, tally in caught.items())
        )


def faults() -> None:
    for name, voice in VOICES.items():
        right: dict[str, list[bool]] = {"correct": [], "wrong_pitch": [], "missed": []}
        extras = 0
        for seed in SEEDS:
            passage, rng = made_up(seed, marked=0.2), np.random.default_rng(seed)
            rows = rng.permutation(np.flatnonzero([not marks for marks in passage.marks]))[:6].tolist()
            wrong, skip = {row: float(rng.choice([-2, 2, -3, 3, 12])) for row in rows[:4]}, rows[4:]
            audio = play(passage, wrong=wrong, skip=skip, voice=voice, speed=rng.uniform(0.6, 1.2), seed=seed)
            result = assess_playing(audio, passage)
            extras += result.extra_notes
            for row, note in enumerate(result.notes):
                truth = "wrong_pitch" if row in wrong else "missed" if row in skip else "correct"
                right[truth].append(note.verdict == truth)
        shares = ", ".join(f"{truth} {np.mean(each):.1%} of {len(each)}" for truth, each in right.items())
        print(f"faults (synthetic, {name}): {shares}; {extras} false extra notes")


def techniques() -> None:
    """The score that is assessed has no marks, so every technique is heard unwritten."""
    for name, voice in VOICES.items():
        hits, said, played = Counter[str](), Counter[str](), Counter[str]()
        for seed in SEEDS:
            passage = made_up(seed)
            notes = assess_playing(
                play(passage, voice=voice, noise_db=-30, seed=seed), replace(passage, marks=())
            ).notes
            for technique, marks in TECHNIQUE_MARKS.items():
                heard, truth = np.array([technique in note.techniques for note in notes]), passage.marked(*marks)
                hits[technique] += int((heard & truth).sum())
                said[technique] += int(heard.sum())
                played[technique] += int(truth.sum())
        each = ", ".join(f"{key} {hits[key]}/{said[key]}/{played[key]}" for key in played)
        f1 = 2 * hits.total() / (said.total() + played.total())
        print(f"techniques (synthetic, {name}): F1 {f1:.3f}; right/heard/played: {each}")


def refusals() -> None:
    rng, clicks = np.random.default_rng(0), np.arange(20 * RATE) % (RATE // 2) / RATE
    others = sorted((DATA / "dance" / "audio_class").glob("*.opus"))[TRAIN::12]
    takes = {
        "noise": [Audio(rng.standard_normal(20 * RATE, np.float32), RATE)],
        "clicks": [
            Audio((np.sin(hz * 6.28 * clicks) * np.exp(-clicks * 80)).astype(np.float32), RATE)
            for hz in (587, 880, 1500)
        ],
        "speech and effects": [decode(file, max_seconds=60) for file in others],
        "another piece": [play(made_up(seed + 50), seed=seed) for seed in SEEDS],
    }
    for name, audios in takes.items():
        refused = sum(assess_playing(audio, made_up(seed)).score is None for seed, audio in enumerate(audios))
        alone = sum(assess_playing(audio, passage_from([(0, 1, 62, ())])).score is None for audio in audios)
        print(f"refused, {name}: {refused}/{len(audios)}; against a one-note score {alone}")
    poor = [(made_up(seed), seed) for seed in SEEDS]
    kept = sum(
        assess_playing(play(each, wrong=dict.fromkeys(range(0, len(each), 3), 2), seed=seed), each).score is not None
        for each, seed in poor
    )
    print(f"assessed with every third note wrong (synthetic): {kept}/{len(poor)}")


def speed() -> None:
    warm_up()
    real = decode(AUDIO / "performance.flac", max_seconds=60), performance_passage()
    long = [made_up(1, seconds, marked=0.2) for seconds in (60, MAX_TAKE_S - 5)]
    for audio, passage in [real, *((play(each), each) for each in long)]:
        start = time.process_time()
        score = assess_playing(audio, passage).score
        spent_s = time.process_time() - start
        tracemalloc.start()
        assess_playing(audio, passage)
        peak_mb = tracemalloc.get_traced_memory()[1] / 1e6
        tracemalloc.stop()
        minute_s = 60 * spent_s / audio.duration_s
        print(f"{audio.duration_s:.0f} s: {minute_s:.2f} CPU s a minute, {peak_mb:.0f} MB, score {score}")


if __name__ == "__main__":
    parts = {part.__name__: part for part in (plucks, performance, faults, techniques, refusals, speed)}
    parser = parser_of(__doc__, parts)
    parser.add_argument("--train", action="store_true", help="measure on the takes that settings were chosen on")
    for name in parser.parse_args().parts:
        parts[name]()
