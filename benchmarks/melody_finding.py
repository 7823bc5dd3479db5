"""How well the tune is found among its accompaniment, against a skyline (the highest note at every onset).

    python -m benchmarks.melody_finding           report on the test half
    python -m benchmarks.melody_finding --tune    fit the weights to the train half, and report on it

The pieces have no names or lyrics, and their tracks are shuffled. POP909's piano arrangements come as one track, so
their other layouts are synthetic: the real notes, dealt out by rule. So are the two hands of music21's Bach chorales.
Mutopia's piano pieces have no marked tune; the top of the right hand stands in for it.
"""

import csv
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import compress, groupby
from pathlib import Path
from random import Random

import numpy as np
from music21 import corpus, stream
from scipy.optimize import minimize
from scipy.special import log_softmax

from benchmarks import DATA
from benchmarks.reference import SOURCES
from mused_engine.score.melody import Melody
from mused_engine.score.melody_list import read_melody_list
from mused_engine.score.midi.events import read_events
from mused_engine.score.model import QUARTER, Score, Tempo
from mused_engine.score.playing import perform
from mused_engine.score.quantise import notate, score_of
from mused_engine.score.quantise.key_signature import likely_fifths
from mused_engine.score.quantise.timed import TimedNote, TimedPart, TimedPiece
from mused_engine.score.tune import leading_voice as voice
from mused_engine.score.tune.parts import PART_WEIGHTS, candidates_of, melody_of, part_features, texture_of

TOLERANCE_BEATS = 0.15
ALIGNED_SHARE = 0.95
"""A song is used if a steady tempo finds this share of its listed melody in the arrangement."""
CHORALES = 60
RUN_NOTES = 6
"""About the least that a hum needs to be unbroken."""
SAMPLE = 100
EPOCHS = 6
PART_PENALTY = 0.2
RECALL_BONUS = 0.3
"""Added to every note's score after fitting: a missing note hurts a search more than one filled into a rest."""


@dataclass(frozen=True)
class Song:
    source: str
    tune: list[TimedNote]
    layouts: dict[str, list[list[TimedNote]]]

    @property
    def weight(self) -> int:
        """The piano pieces are few, and stand for all the music whose tune is plainly on top."""
        return 1 if self.source == "POP909" else 6


def song_of(source: str, tune: list[TimedNote], others: list[list[TimedNote]]) -> Song:
    rest = [note for track in others for note in track]
    hands = [tune + [note for note in rest if note.pitch >= 60], [note for note in rest if note.pitch < 60]]
    return Song(source, tune, {"several tracks": [tune, *others], "two hands": hands, "one track": [tune + rest]})


def is_train(group: str) -> bool:
    return zlib.crc32(group.encode()) % 2 == 0


def pop_songs(*, train: bool) -> Iterator[Song]:
    listed = SOURCES.melody_list("pop909")
    melodies = {entry.title[:3]: entry.melody for entry in listed}
    for row in SOURCES.index("dance/harmony_structure"):
        if is_train(row["group"]) != train:
            continue
        path = Path(row["file"])
        tracks = read_events(path.read_bytes()).tracks
        notes = sorted(note for track in tracks for channel in track.notes.values() for note in channel)
        melody = melodies[path.stem]
        found = locate(melody, notes)
        if len(found) >= ALIGNED_SHARE * len(melody.notes):
            others = [note for index, note in enumerate(notes) if index not in found]
            yield song_of("POP909", [notes[index] for index in sorted(found)], deal(others))


def locate(melody: Melody, notes: list[TimedNote]) -> set[int]:
    """Which notes are the melody's, under the tempo and offset that most pairs of equal pitch vote for."""
    listed, played = np.nonzero(melody.notes["pitch"][:, None] == np.array([note.pitch for note in notes]))
    if not len(listed):
        return set()
    beats, times_s = np.array([note.onset / QUARTER for note in notes])[played], melody.notes["onset_s"][listed]
    best: set[int] = set()
    votes = {bpm: np.bincount(((beats - times_s * bpm / 60) * 8 + 20_000).astype(int)) for bpm in range(40, 200)}
    for bpm in sorted(votes, key=lambda bpm: -votes[bpm].max())[:2]:
        offsets = beats - times_s * bpm / 60
        peak = (votes[bpm].argmax() + 0.5 - 20_000) / 8
        errors = np.abs(offsets - np.median(offsets[np.abs(offsets - peak) < 1 / 8]))
        close = [pair for pair in np.argsort(-errors) if errors[pair] < TOLERANCE_BEATS]
        best = max(best, set({listed[pair]: int(played[pair]) for pair in close}.values()), key=len)
    return best


def deal(notes: list[TimedNote]) -> list[list[TimedNote]]:
    """An accompaniment as a band might have it: a high single line, a bass line and the chords between."""
    high, bass, chords = [], [], []
    for _, group in groupby(notes, lambda note: note.onset):
        chord = sorted(group, key=lambda note: note.pitch)
        if chord[-1].pitch >= 67:
            high.append(chord.pop())
        if chord and chord[0].pitch < 50:
            bass.append(chord.pop(0))
        chords += chord
    return [track for track in (high, bass, chords) if track]


def chorales() -> Iterator[Song]:
    """For measuring only."""
    for path in sorted(path for path in corpus.getComposer("bach") if path.suffix == ".mxl")[:CHORALES]:
        parts = list(corpus.parse(path).getElementsByClass(stream.Part))
        if len(parts) == 4 and parts[0].partName == "Soprano":
            voices = [
                [
                    TimedNote(round(n.offset * QUARTER), round((n.offset + n.quarterLength) * QUARTER), pitch.midi)
                    for n in part.stripTies().flatten().notes
                    for pitch in n.pitches
                    if n.quarterLength
                ]
                for part in parts
            ]
            yield song_of("Bach chorales", voices[0], voices[1:])


def piano_pieces(*, train: bool) -> Iterator[Song]:
    """The weights learn from public-domain editions alone, so that they carry no licence of their own."""
    licences = {Path(row["file"]): row["licence"] for row in SOURCES.index("guzheng") if row["kind"] == "piano_score"}
    for path, licence in licences.items():
        if is_train(path.stem) != train or (train and licence != "Public Domain"):
            continue
        hands: dict[str, list[TimedNote]] = {"R": [], "L": []}
        for row in csv.DictReader(path.read_text("utf-8").splitlines()):
            onset, length = (round(Fraction(row[column]) * QUARTER) for column in ("onset_beats", "dur_beats"))
            hands[row["hand"]] += [TimedNote(onset, onset + length, int(row["midi"]))] * (length > 0)
        right, left = sorted(hands["R"], key=lambda note: (note.onset, note.pitch)), hands["L"]
        if right and left:
            tune = list(compress(right, voice.uncovered(voice.Texture(*np.array([note[:3] for note in right]).T))))
            yield Song("Mutopia piano", tune, {"two hands": [right, left], "one track": [right + left]})


def arrange(song: Song, layout: str, random: Random) -> Score:
    """At one beat a second, so that seconds are beats."""
    tracks = song.layouts[layout]
    parts = [TimedPart(sorted(track), instrument="piano", two_hands=len(tracks) == 1) for track in tracks if track]
    random.shuffle(parts)
    return notate(TimedPiece(parts, (Tempo(0, 60),), QUARTER // 480))


def skyline(score: Score) -> tuple[np.ndarray, np.ndarray]:
    onsets, _, pitches = texture_of(tuple(note for part in perform(score).parts for note in part))
    top = np.diff(onsets, append=np.inf) > 0
    return onsets[top], pitches[top]


def matches(tune: list[TimedNote], onsets: np.ndarray, pitches: np.ndarray) -> np.ndarray:
    """For each of the tune's notes, the index of the found note that is it, or -1."""
    true_onsets, true_pitches = np.array([(note.onset / QUARTER, note.pitch) for note in tune]).T
    errors = np.abs(true_onsets[:, None] - onsets) + (true_pitches[:, None] != pitches)
    return np.where(errors.min(1) < TOLERANCE_BEATS, errors.argmin(1), -1)


def accuracy(tune: list[TimedNote], onsets: np.ndarray, pitches: np.ndarray) -> tuple[float, float]:
    """Note F, and the share of the tune's runs that are found with no note missing or added."""
    found = matches(tune, onsets, pitches)
    follows = (np.diff(found) == 1) & (found[:-1] >= 0)
    runs = np.convolve(follows, np.ones(RUN_NOTES - 1), "valid") == RUN_NOTES - 1
    return 2 * len(set(found[found >= 0])) / (len(tune) + len(onsets)), float(runs.mean())


def report(songs: list[Song]) -> None:
    print(f"{'':32}{'pieces':>7}{'note F':>8}{'skyline':>9}{'runs':>8}{'skyline':>9}")
    for source, group in groupby(songs, lambda song: song.source):
        pieces = list(group)
        for layout in pieces[0].layouts:
            rows, random = [], Random(0)
            for song in pieces:
                score = arrange(song, layout, random)
                notes = melody_of(score).notes
                rows.append(
                    accuracy(song.tune, notes["onset_s"], notes["pitch"]) + accuracy(song.tune, *skyline(score))
                )
            f, runs, skyline_f, skyline_runs = np.mean(rows, 0)
            name = f"{source}, {layout}"
            print(f"{name:32}{len(rows):7}{f:8.3f}{skyline_f:9.3f}{runs:8.3f}{skyline_runs:9.3f}")


def feature_totals(path: np.ndarray, notes: np.ndarray, moves: np.ndarray) -> np.ndarray:
    steps = np.diff(path)
    near = steps <= voice.LOOK_BACK
    return np.concatenate((notes[:, path].sum(1), moves[:, path[1:][near], voice.LOOK_BACK - steps[near]].sum(1)))


def tune_voice_weights(songs: list[Song]) -> None:
    """An averaged perceptron, in which every piece counts the same however long it is."""
    examples, random = [], Random(0)
    for song in songs:
        for layout in ("two hands", "one track"):
            parts = perform(arrange(song, layout, random)).parts
            texture = max((texture_of(part) for part in parts), key=lambda texture: texture.pitches.mean())
            found = matches(song.tune, texture.onsets, texture.pitches)
            notes, moves = voice.note_features(texture), np.array(voice.move_features(texture))
            truth = np.unique(found[found >= 0])
            examples += [(texture, notes, moves, truth)] * song.weight
    split = len(examples[0][1])
    weights, history = np.zeros(split + len(examples[0][2])), []
    for _ in range(EPOCHS):
        random.shuffle(examples)
        for texture, notes, moves, truth in examples:
            path = voice.best_path(texture, weights[:split] @ notes, np.tensordot(weights[split:], moves, 1))
            error = feature_totals(truth, notes, moves) - feature_totals(path, notes, moves)
            weights = weights + error / len(texture.onsets)
            history.append(weights)
    weights = np.mean(history[len(history) // 3 :], 0)
    weights = weights / np.abs(weights).mean()
    weights[0] += RECALL_BONUS
    adopt("NOTE_WEIGHTS", voice.NOTE_WEIGHTS, weights[:split])
    adopt("MOVE_WEIGHTS", voice.MOVE_WEIGHTS, weights[split:])


def tune_part_weights(songs: list[Song]) -> None:
    """A softmax over each piece's parts, with a penalty that keeps the weights modest for other kinds of music."""
    examples, random = [], Random(0)
    for song in songs:
        for layout in sorted(song.layouts.keys() - {"one track"}):
            score = arrange(song, layout, random)
            candidates = candidates_of(score, perform(score))
            shares = [np.mean(matches(song.tune, c.everything.onsets, c.everything.pitches) >= 0) for c in candidates]
            examples += [(part_features(candidates), np.argmax(shares))] * song.weight

    def loss(weights: np.ndarray) -> float:
        misses = sum(-log_softmax(features @ weights)[truth] for features, truth in examples)
        return float(misses + PART_PENALTY * weights @ weights)

    adopt("PART_WEIGHTS", PART_WEIGHTS, minimize(loss, np.zeros(len(PART_WEIGHTS))).x)


def adopt(name: str, table: dict[str, float], weights: np.ndarray) -> None:
    table.update(zip(list(table), weights.round(2).tolist(), strict=True))
    print(f"{name} = {table}")


def report_notation() -> None:
    """What is left of a listed melody's rhythm, and how often its 1 is right, once it has been notated."""
    for path in sorted((DATA / "singing" / "melodies").iterdir()):
        listed = read_melody_list(path.read_bytes())
        sample = [entry.melody for entry in Random(0).sample(listed, min(len(listed), SAMPLE))]
        pairs = [(melody.notes["onset_s"], melody_of(score_of(melody)).notes["onset_s"]) for melody in sample]
        ratios = [np.diff(after) / np.diff(before) for before, after in pairs if len(before) == len(after)]
        kept = np.mean([np.mean(np.abs(ratio - 1) < 0.1) for ratio in ratios])
        print(f"{path.name:22}{len(ratios)} of {len(sample)} keep every note; {kept:.3f} of note spacings within 10%")
    gongs = {row["id"]: int(row["gong_pc"]) for row in SOURCES.index("dance/pentatonic")}
    right = []
    for name, song in SOURCES.folk_notes().items():
        notes = [TimedNote(at * QUARTER // 48, (at + length) * QUARTER // 48, key) for at, length, key in song]
        right.append(7 * likely_fifths(notes) % 12 == gongs[name])
    print(f"The estimated 1 is the printed one in {np.mean(right):.3f} of {len(right)} pentatonic folk songs")


def main() -> None:
    train = "--tune" in sys.argv
    songs = [*pop_songs(train=train), *piano_pieces(train=train), *([] if train else chorales())]
    if train:
        tune_part_weights(songs)
        tune_voice_weights(songs)
    report(songs)
    if not train:
        report_notation()


if __name__ == "__main__":
    main()
