"""Vocabularies, emotion and the segmenter, on the public recordings.

python -m benchmarks.classify [PART...] [--encoder NAME]
"""

import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path

import av
import mir_eval
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.audio.limits import MAX_LESSON_S
from mused_engine.audio.spectra import RATE
from mused_engine.classify import emotion
from mused_engine.classify.description import Description, describe
from mused_engine.classify.encoder import Encoder, fetch_encoder, load_encoder
from mused_engine.classify.learning import folds_of, train
from mused_engine.classify.moments import moments_of
from mused_engine.classify.results import EMOTIONS, SEGMENT_METHODS, Choice, Segment, SegmentMethod
from mused_engine.classify.segmenting import segments_of
from mused_engine.classify.summary import summary_of
from mused_engine.classify.training.emotify import ratings_of
from mused_engine.classify.training.lessons import in_classroom, is_held_out, through_opus
from mused_engine.corpus.sources import Row, audio_of, heard

SEEDS, SPLICES = 3, 30
CLASSES = ("speech", "music", "effect")


def described(rows: Sequence[Row], encoder: Encoder | None) -> list[Description]:
    return [describe(Features(audio_of(row)), encoder) for row in rows]


def vocabularies(encoder: Encoder | None) -> None:
    effects = [row for row in SOURCES.index("dance/audio_class") if row["label"] == "effect"]
    instruments = [row for row in SOURCES.index("dance/chinese") if row["task"] == "instrument"]
    method: Choice = "linear" if encoder else "auto"
    for name, rows, column in (
        ("ESC-10", effects, "sublabel"),
        ("Four genres", SOURCES.index("dance/emotion"), "genre"),
        ("Chinese instruments", instruments, "label"),
    ):
        tracks, labels, groups = described(rows, encoder), [r[column] for r in rows], [r["group"] for r in rows]
        reports = [train(tracks, labels, groups, method=method, seed=seed).report for seed in range(SEEDS)]
        print(f"{name}: {reports[0].tracks} tracks, {len(reports[0].labels)} labels, {reports[0].groups} groups")
        for runs in zip(*(report.methods for report in reports), strict=True):
            shares = [run.accuracy for run in runs]
            print(f"  {runs[0].method:14} {np.mean(shares):.3f} ({min(shares):.3f} to {max(shares):.3f})")


def emotions(_: Encoder | None) -> None:
    rows, rng = SOURCES.index("dance/emotion"), np.random.default_rng(0)
    shares, raters = ratings_of(rows)
    versions = defaultdict(list)
    for samples in map(heard, rows):
        for name, version in (
            ("as it is", samples),
            ("quieter, through Opus at 12 kbit/s", through_opus(samples, 12_000) / np.float32(10)),
            ("in a made-up classroom", in_classroom(samples, rng)),
        ):
            versions[name].append(summary_of(Features(Audio(version, RATE))))
    clean = np.stack(versions["as it is"])
    for name, summaries in versions.items():
        correlations = []
        for seed in range(SEEDS):
            folds = folds_of([r["genre"] for r in rows], [r["group"] for r in rows], np.random.default_rng(seed))
            found = np.zeros_like(shares)
            for held in (folds == fold for fold in np.unique(folds)):
                weights = emotion.fit(clean[~held], shares[~held], raters[~held])
                found[held] = emotion.predicted(weights, np.stack(summaries)[held])
            correlations.append([np.corrcoef(pair)[0, 1] for pair in zip(found.T, shares.T, strict=True)])
        each = ", ".join(f"{scale} {r:.2f}" for scale, r in zip(EMOTIONS, np.mean(correlations, 0), strict=True))
        print(f"Emotion, {name}: mean correlation {np.mean(correlations):.3f} ({each})")


def segmented(samples: Singles) -> Iterator[tuple[SegmentMethod, tuple[Segment, ...]]]:
    moments = moments_of([samples])
    return ((method, segments_of(moments, method, duration_s=len(samples) / RATE)) for method in SEGMENT_METHODS)


def classified(name: str, clips: Sequence[tuple[str, Singles]]) -> None:
    """A clip's answer is the sound that fills most of it."""
    right: defaultdict[SegmentMethod, Counter[str]] = defaultdict(Counter)
    for label, samples in clips:
        for method, segments in segmented(samples):
            lengths_s = {kind: sum(s.end_s - s.start_s for s in segments if s.label == kind) for kind in CLASSES}
            right[method][label] += lengths_s[label] == max(lengths_s.values()) > 0
    totals = Counter(label for label, _ in clips)
    for method, counts in right.items():
        balanced = np.mean([counts[label] / total for label, total in totals.items()])
        each = ", ".join(f"{label} {counts[label]}/{total}" for label, total in totals.items())
        print(f"{name}, {method}: balanced {balanced:.3f} ({each})")


def spliced(clips: Sequence[tuple[str, Singles]], rng: np.random.Generator) -> tuple[Singles, list[float]]:
    """Ten clips of up to 15 s end to end, no two neighbours of one class, and the times at which they meet."""
    parts = []
    for place in np.cumsum(rng.integers(1, 3, 10)) % 3:
        pool = [samples for label, samples in clips if label == CLASSES[place]]
        parts.append(pool[rng.integers(len(pool))][: 15 * RATE])
    return np.concatenate(parts), (np.cumsum([len(part) for part in parts[:-1]]) / RATE).tolist()


def boundaries(name: str, recordings: Sequence[tuple[Singles, list[float]]]) -> None:
    """A boundary is the start of any segment but the first, unless it is silence, which many effects end in."""
    scores = defaultdict(list)
    for samples, true_s in recordings:
        for method, segments in segmented(samples):
            found_s = [part.start_s for part in segments if part.label != "silence"][1:]
            matched = len(mir_eval.util.match_events(np.array(true_s), np.array(found_s), 1.0))
            scores[method].append(2 * matched / (len(true_s) + len(found_s)))
    for method, values in scores.items():
        print(f"{name}, {method}: boundary F at 1 s {np.mean(values):.3f} over {len(values)} recordings")


def segments(_: Encoder | None) -> None:
    rng = np.random.default_rng(1)
    clips = [(row["label"], heard(row)) for row in SOURCES.index("dance/audio_class") if is_held_out(row)]
    classified("Held-out clips", clips)
    classified("The same in a made-up classroom", [(label, in_classroom(samples, rng)) for label, samples in clips])
    recordings = [spliced(clips, rng) for _ in range(SPLICES)]
    boundaries("Spliced", recordings)
    boundaries("Spliced, in a made-up classroom", [(in_classroom(samples, rng), at) for samples, at in recordings])
    classified("Chinese instruments and opera", [("music", heard(row)) for row in SOURCES.index("dance/chinese")])
    sung = [row for row in SOURCES.index("singing") if row["split"] == "test" and row["corpus"] != "mast"]
    classified("Hums and sight-singing", [("music", heard(row)) for row in sung[::5]])


def speed(encoder: Encoder | None) -> None:
    rows = SOURCES.index("dance/emotion")
    minute, times_s = Audio(np.concatenate([heard(row) for row in rows[:3]])[: 60 * RATE], RATE), []
    for _ in range(6):
        start_s = time.process_time()
        describe(features := Features(minute), encoder)
        emotion.emotion_of(features)
        times_s.append(time.process_time() - start_s)
    print(f"Description and emotion of a minute, spectra included: {np.median(times_s):.3f} s")
    if encoder:
        return
    saved = [description.to_bytes() for description in described(rows, None)]
    chosen = np.arange(300) % len(rows)
    start_s = time.process_time()
    tracks = [Description.from_bytes(saved[index]) for index in chosen]
    train(tracks, [rows[index]["genre"] for index in chosen], [rows[index]["group"] for index in chosen])
    print(f"Every method on 300 cached tracks of {len(saved[0]) / 1000:.0f} kB: {time.process_time() - start_s:.1f} s")


def long_lesson(_: Encoder | None) -> None:
    clips = [(row["label"], heard(row)) for row in SOURCES.index("dance/audio_class")[::10]]
    samples = np.resize(spliced(clips, np.random.default_rng(0))[0], 120 * RATE)
    frame = av.AudioFrame.from_ndarray(samples[None], format="flt", layout="mono")
    frame.rate = RATE
    with tempfile.TemporaryDirectory() as folder:
        with av.open(path := Path(folder) / "lesson.wav", "w") as container:
            stream = container.add_stream("pcm_s16le", RATE, layout="mono")
            for _repeat in range(MAX_LESSON_S // 120):
                container.mux(stream.encode(frame))
        subprocess.run([sys.executable, "-m", "mused", "segment", "--json", path], check=True, capture_output=True)
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    print(f"Three hours of WAV: {used.ru_utime + used.ru_stime:.1f} s, {used.ru_maxrss / 1024:.0f} MB at most")


PARTS = {part.__name__: part for part in (long_lesson, vocabularies, emotions, segments, speed)}


def main() -> None:
    parser = parser_of(__doc__, PARTS)
    parser.add_argument("--encoder", help="a model on the hub, such as openai/whisper-tiny")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, threadpool_limits(1):
        encoder = None
        if arguments.encoder:
            fetch_encoder(arguments.encoder, folder := Path(scratch) / "encoder")
            encoder = load_encoder(folder)
        for name in arguments.parts:
            PARTS[name](encoder)


if __name__ == "__main__":
    main()
