"""Keys, chords, pentatonic modes and sections, on recordings and groups that their networks never learned from."""

import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

import click
import librosa
import mir_eval
import numpy as np

from benchmarks.reference import SOURCES
from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.effects import produced
from mused_engine.corpus.rendering import Voice, render
from mused_engine.corpus.sources import heard
from mused_engine.dance.elements import Harmony, Rhythm, Span
from mused_engine.dance.harmony import harmony_of, harmony_of_score
from mused_engine.dance.harmony.pentatonic import by_network, by_rule
from mused_engine.dance.harmony.training.songs import folk_tunes, listed_tunes, pop_songs
from mused_engine.dance.rhythm import rhythm_of
from mused_engine.dance.structure import sections_of
from mused_engine.dance.written import melody_of_score, rhythm_of_score
from mused_engine.score.formats import read_score

NO_RHYTHM = Rhythm((), (), None, None, ())
WINDOW_S, GRID_S = 3, 12
FOLK_PROGRAMS = (0, 15, 40, 73, 107, 110)
"""Piano, dulcimer, violin, flute, koto and fiddle."""
RENDERED_EVERY = 5

figures: dict[str, list[float]] = defaultdict(list)


@click.group(chain=True)
def main() -> None:
    pass


@main.result_callback()
def report(_: object) -> None:
    for name, values in figures.items():
        print(f"{name}: {np.mean(values):.3f} ± {np.std(values) / np.sqrt(len(values)):.3f} ({len(values)})")


@main.command()
def recordings() -> None:
    """Keys of real recordings, and how often they are called pentatonic."""
    for row in SOURCES.index("dance/rhythm_key"):
        harmony = _harmony(heard(row))
        if row["key"]:
            figures["key, weighted"].append(mir_eval.key.weighted_score(row["key"], harmony.key or "X"))
        if row["genre"] in ("classical", "jazz"):
            figures["classical and jazz recordings, not pentatonic"].append(harmony.pentatonic is None)
    for row in SOURCES.index("dance/chinese"):
        if row["task"] == "instrument":
            figures["Chinese instruments, pentatonic"].append(_harmony(heard(row)).pentatonic is not None)


@main.command()
def songs() -> None:
    """Chords and phrases of rendered piano, with the beats that MusEd finds. Every other song has a room and noise."""
    rng = np.random.default_rng(0)
    for number, song in enumerate(song for song in pop_songs(SOURCES, held_out=True) if song.phrasings):
        samples = render([song.piano], cents=rng.uniform(-40, 40) if number % 2 else 0)
        features = Features(Audio(produced(samples, rng) if number % 2 else samples, RATE))
        rhythm = rhythm_of(features)
        chords = harmony_of(features, rhythm, ()).chords
        kind = "detuned, in a room" if number % 2 else "dry"
        figures[f"major and minor chords, {kind}"].append(chord_score(song.chords, chords))
        sections, phrases = sections_of(features, rhythm, chords), song.phrasings[0]
        grid_s = np.arange(0, features.audio.duration_s, GRID_S).tolist()
        grid = [Span(start_s, start_s + GRID_S, "A") for start_s in grid_s]
        for name, found in (("", sections), (", a 12 s grid", grid), (", a second annotator", song.phrasings[-1])):
            figures[f"boundaries, with both ends{name}"].append(boundary_f(phrases, found, trim=False))
            figures[f"boundaries, inner only{name}"].append(boundary_f(phrases, found, trim=True))
            figures[f"letters, pairwise F{name}"].append(letter_f(phrases, found))


@main.command()
def modes() -> None:
    """Gong and mode of Chinese folk tunes, where no answer is a wrong one, and refusals of Western tunes."""
    rng = np.random.default_rng(0)
    for number, tune in enumerate(folk_tunes(SOURCES, held_out=True)):
        answers = {"notes": by_network(tune.notes), "notes, by the rule": by_rule(tune.notes)}
        answers["notes, without the last quarter"] = by_network(tune.notes[: len(tune.notes) * 3 // 4])
        if number % RENDERED_EVERY == 0:
            harmony = _harmony(_played(tune.notes, rng))
            answers |= {"audio": harmony.pentatonic, "audio, by the rule": harmony.pentatonic_by_rule}
        for name, answer in answers.items():
            figures[f"gong from {name}"].append(answer is not None and answer.gong == tune.gong)
            figures[f"mode from {name}"].append(answer is not None and answer.mode == tune.mode)
    for number, notes in enumerate(listed_tunes(SOURCES, "nottingham")):
        figures["Western tunes, not pentatonic"].append(by_network(notes) is None)
        figures["Western tunes, not pentatonic by the rule"].append(by_rule(notes) is None)
        if number % (4 * RENDERED_EVERY) == 0:
            figures["Western tunes, not pentatonic from audio"].append(_harmony(_played(notes, rng)).pentatonic is None)


@main.command()
def scores() -> None:
    """From notes: the keys of dance tunes, and the chords of piano MIDI files."""
    for row in SOURCES.index("dance/dance_tunes")[::RENDERED_EVERY]:
        key = row["key"].removesuffix("m") + (" minor" if row["key"].endswith("m") else " major")
        harmony = _written(Path(row["file"]))
        figures["key of dance tunes, weighted"].append(mir_eval.key.weighted_score(key, harmony.key or "X"))
        figures["dance tunes without chords"].append(all(chord.label == "N" for chord in harmony.chords))
    for song in pop_songs(SOURCES, held_out=True)[::RENDERED_EVERY]:
        figures["major and minor chords from MIDI"].append(chord_score(song.chords, _written(song.midi).chords))


@main.command()
def speed() -> None:
    """CPU seconds for each minute of harmony and sections, with the spectra, beside librosa's chroma alone."""
    music = np.concatenate([heard(row) for row in SOURCES.index("dance/rhythm_key")[::5]])
    for minutes in (1, 20):
        audio = Audio(np.resize(music, minutes * 60 * RATE), RATE)
        rhythm = rhythm_of(Features(audio))
        times_s = []
        for _ in range(3 if minutes == 1 else 1):
            features, start_s = Features(audio), time.process_time()
            sections_of(features, rhythm, harmony_of(features, rhythm, ()).chords)
            middle_s = time.process_time()
            librosa.feature.chroma_cqt(y=audio.samples[: 60 * RATE], sr=RATE)
            times_s.append(((middle_s - start_s) / minutes, time.process_time() - middle_s))
        print("{} min: {:.3f}; librosa: {:.3f}".format(minutes, *np.min(times_s, axis=0)))


def chord_score(true: Sequence[Span], found: Sequence[Span]) -> float:
    """The share of the time that is right, where the true chord has a major or a minor triad."""
    intervals, labels = _columns(true)
    found_intervals, found_labels = mir_eval.util.adjust_intervals(*_columns(found), *intervals.flat[[0, -1]], "N", "N")
    merged, labels, found_labels = mir_eval.util.merge_labeled_intervals(
        intervals, labels, found_intervals, found_labels
    )
    return float(mir_eval.chord.weighted_accuracy(mir_eval.chord.majmin(labels, found_labels), np.ptp(merged, axis=1)))


def boundary_f(true: Sequence[Span], found: Sequence[Span], *, trim: bool) -> float:
    if trim and len(found) == 1:
        return 0
    return float(mir_eval.segment.detection(_columns(true)[0], _columns(found)[0], window=WINDOW_S, trim=trim)[2])


def letter_f(true: Sequence[Span], found: Sequence[Span]) -> float:
    """Of pairs of moments that share a letter."""
    times_s = np.arange(true[0].start_s + 0.5, true[-1].end_s)
    letters = (np.array(mir_eval.util.interpolate_intervals(*_columns(spans), times_s, "")) for spans in (true, found))
    same, found_same = (np.triu(column[:, None] == column, 1) for column in letters)
    return float(2 * np.sum(same & found_same) / (same.sum() + found_same.sum()))


def _columns(spans: Sequence[Span]) -> tuple[Floats, list[str]]:
    spans = [span for span in spans if span.end_s > span.start_s]
    return np.array([(span.start_s, span.end_s) for span in spans]), [span.label for span in spans]


def _harmony(samples: Singles) -> Harmony:
    """Beats bear only on where chords change."""
    return harmony_of(Features(Audio(samples, RATE)), NO_RHYTHM, ())


def _written(path: Path) -> Harmony:
    score = read_score(path.read_bytes(), path.name).score
    return harmony_of_score(score, rhythm_of_score(score) or NO_RHYTHM, melody_of_score(score))


def _played(notes: Floats, rng: np.random.Generator) -> Singles:
    voice = Voice(np.column_stack([notes, np.full(len(notes), 85)]), rng.choice(FOLK_PROGRAMS))
    samples = render([voice], cents=rng.uniform(-30, 30))
    return produced(samples, rng) if rng.random() < 0.5 else samples


if __name__ == "__main__":
    main()
