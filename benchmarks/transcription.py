"""The two note recognisers beside swift-f0's own segmenter, and the notation that is made from their notes.

python -m benchmarks.transcription [notes] [hums] [doubts] [notation] [speed]
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from itertools import pairwise

import msgspec
import numpy as np
from mir_eval import transcription as metrics
from swift_f0 import SwiftF0, segment_notes
from threadpoolctl import threadpool_limits

from benchmarks.cpu_time import cpu_s
from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from benchmarks.singing_data import MISLABELLED
from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.spectra import RATE, hertz
from mused_engine.corpus.effects import mixed
from mused_engine.corpus.sources import heard
from mused_engine.notes import MelodyNote
from mused_engine.score.playing import perform
from mused_engine.singing.transcription.cepstral import shipped_recogniser
from mused_engine.singing.transcription.cues import HIGHEST_HZ
from mused_engine.singing.transcription.intonation import intended_pitches
from mused_engine.singing.transcription.notation import score_of
from mused_engine.singing.transcription.results import METHODS
from mused_engine.singing.transcription.training.takes import babble, noise, sight_singing
from mused_engine.singing.transcription.transcribing import transcribe, warm_up

FLAT_LOG_CHANCE = -3.5
"""For every note when the 4-gram model is left out: chosen on the held-out training takes."""
NOTATED_TUNES, NOTATED_NOTES = 200, 32


def by_network(samples: Singles) -> Floats:
    return np.array([msgspec.structs.astuple(note) for note in transcribe(Audio(samples, RATE)).notes]).reshape(-1, 3)


def without_grams(samples: Singles) -> Floats:
    recogniser = shipped_recogniser()
    return replace(recogniser, grams=np.full_like(recogniser.grams, FLAT_LOG_CHANCE)).notes_in(samples)


def by_swift_f0(samples: Singles) -> Floats:
    notes = segment_notes(_swift_f0().detect(samples / np.abs(samples).max(), RATE, 65, HIGHEST_HZ))
    return np.array([(note.start, note.end, 69 + 12 * np.log2(note.pitch_hz / 440)) for note in notes]).reshape(-1, 3)


@cache
def _swift_f0() -> SwiftF0:
    return SwiftF0(threads=1, spin=False)


RECOGNISERS: dict[str, Callable[[Singles], Floats]] = {
    "neural": by_network,
    "cepstral": shipped_recogniser().notes_in,
    "cepstral, no 4-gram": without_grams,
    "swift-f0": by_swift_f0,
}


def note_f1(truth: Floats, found: Floats) -> list[float]:
    """By onset, with pitch, and with pitch and offset, at mir_eval's own tolerances."""
    if not len(found):
        return [0, 0, 0]
    notes = [part for rows in (truth, found) for part in (rows[:, :2], hertz(rows[:, 2]))]
    return [
        metrics.onset_precision_recall_f1(notes[0], notes[2])[2],
        metrics.precision_recall_f1_overlap(*notes, offset_ratio=None)[2],
        metrics.precision_recall_f1_overlap(*notes)[2],
    ]


def conditions(samples: Singles, rng: np.random.Generator) -> Iterator[tuple[str, Singles]]:
    yield "clean", samples
    for below_db in (20, 10, 0):
        yield f"pink noise, {below_db} dB", mixed(samples, noise(len(samples), rng, slope=1), below_db=below_db)
    yield "babble, 10 dB", mixed(samples, babble(len(samples), SOURCES.speech, rng), below_db=10)


def notes() -> None:
    rng = np.random.default_rng(1)
    scores: dict[tuple[str, str], list[list[float]]] = {}
    for file, take in sight_singing(SOURCES, "test").items():
        for condition, samples in conditions(take.samples, rng):
            for name, recognise in RECOGNISERS.items():
                onset, *pitched = note_f1(take.notes, recognise(samples))
                row = [onset, np.nan, np.nan] if file.endswith(MISLABELLED) else [onset, *pitched]
                scores.setdefault((condition, name), []).append(row)
    for (condition, name), rows in scores.items():
        print(f"{condition:20}{name:22}", *(f"{mean:.3f}" for mean in np.nanmean(rows, axis=0)))


def interval_errors(sung: Floats, written: Floats) -> float:
    """Edits for each interval, against the opening of the song that fits best."""
    mine, theirs = np.diff(sung), np.diff(written)
    lengths = np.arange(len(theirs) + 1)
    edits = lengths
    for count, interval in enumerate(mine, 1):
        edits = np.append(count, np.minimum(edits[1:] + 1, edits[:-1] + (theirs != interval)))
        edits = np.minimum.accumulate(edits - lengths) + lengths
    return float((edits / np.maximum(lengths, len(mine))).min()) if len(mine) else 1


def hums() -> None:
    songs = SOURCES.melodies("mirqbsh")
    rows = [row for row in SOURCES.index("singing") if row["corpus"] == "mirqbsh" and row["split"] == "test"]
    recordings = [(heard(row), songs[row["target"]].notes["pitch"]) for row in rows[::2]]
    for name, recognise in RECOGNISERS.items():
        errors = []
        for samples, written in recordings:
            onsets_s, offsets_s, sung = recognise(samples).T
            meant = intended_pitches(sung, offsets_s - onsets_s) if len(sung) else sung
            errors.append([interval_errors(pitches, written) for pitches in np.array([np.rint(sung), meant])])
        rounded, retuned = np.mean(errors, axis=0)
        print(f"{name:22}interval errors in {len(errors)} hums: {retuned:.3f}, or {rounded:.3f} by plain rounding")


def doubts() -> None:
    tests = [row for row in SOURCES.index("singing") if row["split"] == "test" and row["corpus"] != "mast"]
    kinds = {
        "singing": [heard(row) for row in tests[::6]],
        "speech": SOURCES.speech[::2],
        "effects": SOURCES.effects[::2],
    }
    for kind, recordings in kinds.items():
        doubted = sum(transcribe(Audio(samples, RATE)).doubt is not None for samples in recordings)
        print(f"{kind}: {doubted} of {len(recordings)} doubted")


def notation() -> None:
    """Folk songs as a made-up singer would time and tune them, written down again."""
    rng, shares = np.random.default_rng(1), []
    for melody in list(SOURCES.melodies("essen2000").values())[:NOTATED_TUNES]:
        onsets_s, pitches = (melody.notes[name][:NOTATED_NOTES].astype(np.float64) for name in ("onset_s", "pitch"))
        gaps_s = np.diff(onsets_s)
        tempo_curve = rng.uniform(0.3, 0.5) / np.median(gaps_s) * np.exp(rng.normal(0, 0.01, len(gaps_s)).cumsum())
        times_s = np.sort(np.append(0, (gaps_s * tempo_curve).cumsum()) + 1 + rng.normal(0, 0.025, len(pitches)))
        sung = (
            pitches + rng.random() + np.linspace(0, rng.normal(0, 0.7), len(pitches)) + rng.normal(0, 0.2, len(pitches))
        )
        spans = pairwise([*times_s, times_s[-1] + 0.5])
        found = [MelodyNote(on, on + 0.8 * (off - on), pitch) for (on, off), pitch in zip(spans, sung, strict=True)]
        written = np.array([(note.onset, note.pitch) for note in perform(score_of(found)).parts[0]])
        if len(written) != len(found):
            shares.append([0, 0, np.mean(np.diff(np.rint(sung)) == np.diff(pitches))])
            continue
        ratios = np.diff(written[:, 0]) / gaps_s
        intervals = (np.diff(each) == np.diff(pitches) for each in (written[:, 1], np.rint(sung)))
        shares.append([np.mean(np.abs(ratios / np.median(ratios) - 1) < 0.03), *map(np.mean, intervals)])
    lengths, retuned, rounded = np.mean(shares, axis=0)
    print(f"note lengths right: {lengths:.3f}; intervals right: {retuned:.3f}, or {rounded:.3f} by plain rounding")


def speed() -> None:
    singing = np.concatenate(SOURCES.singing)
    for minutes in (1, 20):
        samples = np.resize(singing, minutes * 60 * RATE)
        runs: dict[str, Callable[[], object]] = {
            method: partial(transcribe, Audio(samples, RATE), method=method) for method in METHODS
        }
        runs["swift-f0"] = partial(by_swift_f0, samples)
        for name, run in runs.items():
            print(f"{name:22}{minutes} min: {np.median([cpu_s(run) for _ in range(5 if minutes == 1 else 1)]):.2f} s")


def main() -> None:
    parts = {part.__name__: part for part in (notes, hums, doubts, notation, speed)}
    chosen = parser_of(__doc__, parts).parse_args().parts
    with threadpool_limits(1):
        warm_up()
        for name in chosen:
            parts[name]()


if __name__ == "__main__":
    main()
