"""How often printed fingering is matched, whether what is proposed can be played, and how quickly.

    python -m benchmarks.fingering [guzheng] [piano] [parts] [folk] [speed]

`guzheng` and `piano` write each held-out table as a MIDI file, read it back and finger it with weights that never saw
it. The guzheng's rules were written with all four of its pieces in view, so its figures are optimistic.
"""

import io
import timeit
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, partial
from itertools import groupby

import mido
import msgspec
import numpy as np

from benchmarks import DATA
from benchmarks.parts import parser_of
from mused_engine.fingering import piano
from mused_engine.fingering.chain import Chain
from mused_engine.fingering.finger import METHODS, finger
from mused_engine.fingering.result import FingeredNote, FingeredTone, Fingering, Instrument, Method
from mused_engine.fingering.trained import Trained
from mused_engine.fingering.training.fitting import GUZHENG, PIANO, Recipe, matches, train_guzheng, train_piano
from mused_engine.fingering.training.printed import PrintedPiece, read_corpus, ticks_of
from mused_engine.score.formats import read_jianpu_score, read_score
from mused_engine.score.model import QUARTER, Score
from tests.engine.fingering.playability import faults

FOLDER = DATA / "guzheng"
SEEDS = (0, 1, 2)
MIDI_QUARTER = 3840
TRAIN = {"guzheng": train_guzheng, "piano": train_piano}

Split = tuple[list[Chain], list[PrintedPiece]]


@cache
def _splits(instrument: Instrument) -> list[Split]:
    """The chains to train on and the pieces held out: one guzheng piece, or all by one group of composers."""

    def group(piece: PrintedPiece) -> str:
        if instrument == "guzheng":
            return piece.name
        romantic = piece.name.startswith(("Chopin", "Rachmaninoff", "Scriabin"))
        return "Diabelli" if piece.name.startswith("Diabelli") else "Chopin" if romantic else "others"

    pieces = read_corpus(FOLDER, instrument)
    return [
        ([c for p in pieces if group(p) != held for c in p.chains], [p for p in pieces if group(p) == held])
        for held in sorted(set(map(group, pieces)))
    ]


def _span(row: dict[str, str]) -> tuple[int, int]:
    """In MIDI ticks. A grace note is played just before its beat."""
    grace = ticks_of(row.get("grace_offset", "0"))
    onset, duration = (
        max(ticks_of(row["onset_beats"]) + grace // 4, 0),
        ticks_of(row["dur_beats"]) // (4 if grace else 1),
    )
    return onset * MIDI_QUARTER // QUARTER, (onset + duration) * MIDI_QUARTER // QUARTER


@cache
def _score(piece: PrintedPiece) -> Score:
    file = mido.MidiFile(ticks_per_beat=MIDI_QUARTER)
    for hand in sorted({row.get("hand", "R") for row in piece.rows}, reverse=True):
        rows = [row for row in piece.rows if row.get("hand", "R") == hand]
        events: list[tuple[int, int, mido.Message]] = []
        for metre, (first, *_) in groupby(rows, lambda row: row.get("metre", "4/4")):
            beats, unit = map(int, metre.split("/"))
            signature = mido.MetaMessage("time_signature", numerator=beats, denominator=unit)
            events.append((_span(first)[0] if events else 0, 0, signature))
        for row in rows:
            onset, end = _span(row)
            for pitch in map(int, row["midi"].split("+")):
                events += [
                    (onset, 2, mido.Message("note_on", note=pitch)),
                    (end, 1, mido.Message("note_off", note=pitch)),
                ]
        track, now = file.add_track(), 0
        for tick, _, message in sorted(events, key=lambda event: event[:2]):
            track.append(message.copy(time=tick - now))
            now = tick
    written = io.BytesIO()
    file.save(file=written)
    return read_score(written.getvalue(), "piece.mid").score


def _outcomes(piece: PrintedPiece, fingering: Fingering) -> Iterator[tuple[bool, bool]]:
    """For each printed mark on a piano key or a single guzheng note: is it matched, and is it flagged as doubtful?"""
    found: dict[tuple[str, float], list[tuple[int, FingeredNote, FingeredTone]]] = defaultdict(list)
    for note in fingering.notes:
        part, line, index = map(int, note.id.split("."))
        onset = _score(piece).parts[part].lines[line].notes[index].onset * MIDI_QUARTER // QUARTER
        for tone in note.tones:
            found[tone.hand[0].upper(), tone.pitch] += [] if tone.held else [(onset, note, tone)]
    for row in piece.rows:
        if (printed := row.get("finger") or row.get("stroke")) and "+" not in row["midi"]:
            candidates, onset = found[row.get("hand", "R"), int(row["midi"])], _span(row)[0]
            if not candidates:
                yield False, False
                continue
            _, note, tone = candidates[np.argmin([abs(each - onset) for each, _, _ in candidates])]
            yield printed in (str(tone.finger), tone.stroke), note.doubtful


def _spread(shares: Sequence[float]) -> str:
    return f"{np.mean(shares):.1%} ({min(shares):.1%} to {max(shares):.1%})"


def held_out(instrument: Instrument) -> None:
    outcomes: dict[Method, dict[int, list[tuple[bool, bool]]]] = defaultdict(lambda: defaultdict(list))
    for seed in SEEDS:
        for chains, pieces in _splits(instrument):
            weights = TRAIN[instrument](chains, seed=seed).to_bytes()
            for method in METHODS[instrument]:
                fingered = partial(finger, instrument=instrument, method=method, weights=weights)
                found = [outcome for piece in pieces for outcome in _outcomes(piece, fingered(_score(piece)))]
                outcomes[method][seed] += found
                print(f"  seed {seed}, {pieces[0].name[:12]}..., {method}: {np.mean(found, 0)[0]:.1%} of {len(found)}")
    for method, by_seed in outcomes.items():
        right, flagged = np.array(list(by_seed.values())).transpose(2, 0, 1)
        print(f"{instrument} {method}: {_spread(right.mean(1).tolist())} of {right.shape[1]} marks;", end=" ")
        print(f"{flagged.mean():.0%} flagged, holding {(flagged & ~right).sum() / (~right).sum():.0%} of the errors")


@cache
def _trained(instrument: Instrument, recipe: Recipe, seed: int) -> list[Trained]:
    return [TRAIN[instrument](chains, seed=seed, recipe=recipe) for chains, _ in _splits(instrument)]


def parts() -> None:
    """The piano model built up part by part, and the guzheng's without its pre-training. Read from the tables."""
    plain = replace(PIANO, inputs=piano.PAPER_INPUTS, transfers=False, pruning=False, comfort=False, hmm_orders=())
    paper = replace(plain, transfers=True, pruning=True)
    recipes: list[tuple[Instrument, str, Recipe]] = [
        ("piano", "BI-LSTM on pitch differences", plain),
        ("piano", "+ transfer matrices", replace(plain, transfers=True)),
        ("piano", "+ pruning", paper),
        ("piano", "+ first-order HMM samples", replace(paper, hmm_orders=(1,))),
        ("piano", "+ second-order HMM samples", replace(paper, hmm_orders=(1, 2))),
        ("piano", "+ MusEd's inputs", replace(PIANO, comfort=False)),
        ("piano", "+ comfort, as shipped", PIANO),
        ("piano", "as shipped, without HMM samples", replace(PIANO, hmm_orders=())),
        ("guzheng", "as shipped, without HMM samples", replace(GUZHENG, hmm_orders=())),
    ]
    for instrument, name, recipe in recipes:
        shares = []
        for seed in SEEDS:
            counts = []
            models = _trained(instrument, replace(recipe, comfort=True), seed)  # Comfort plays no part in training.
            for model, (_, pieces) in zip(models, _splits(instrument), strict=True):
                counts.append(matches(recipe.stripped([c for piece in pieces for c in piece.chains]), model.bilstm))
            shares.append(np.divide(*np.sum(counts, 0)))
        print(f"{instrument}, {name}: {_spread(shares)}", flush=True)
    every = [chain for _, pieces in _splits("piano") for piece in pieces for chain in piece.chains]
    print(f"piano, comfort alone: {np.divide(*matches(every, lambda chain: np.asarray(chain.comfort))):.1%}")


def _moved(score: Score, semitones: int) -> Score:
    raw = msgspec.to_builtins(score)
    for note in (note for part in raw["parts"] for line in part["lines"] for note in line["notes"]):
        for tone in note.get("tones", ()):
            tone["pitch"] += semitones
    return msgspec.convert(raw, Score)


def folk() -> None:
    """A tune that runs off the strings is moved by the octave that suits it best."""
    scores = [read_score(path.read_bytes(), path.name).score for path in sorted((FOLDER / "folk").glob("*.musicxml"))]
    for method in METHODS["guzheng"]:
        counts: Counter[str] = Counter()
        for written in scores:
            tries = [_moved(written, semitones) for semitones in (0, -12, 12)]
            fingered = [(score, finger(score, instrument="guzheng", method=method)) for score in tries]
            score, fingering = min(fingered, key=lambda each: len(each[1].notices))
            tones = [tone for note in fingering.notes for tone in note.tones]
            counts.update(notes=len(tones), fingered=sum(bool(tone.finger) for tone in tones), moved=score != written)
            counts.update(pressed=sum(bool(tone.pressed) for tone in tones), unplayable=len(faults(score, fingering)))
        print(f"folk {method}, {len(scores)} tunes: {dict(counts)}")


def speed() -> None:
    bars = "Q: 5,/ 5/ 3/ 5/ 6// 5// 3// 2// 1/ 2/ | 3/ 5/ 4/ 3/ 2/ 7,/ 6,/ 1/ | 2 3 5 6 | 1' 6 5 - |\n"
    for notes in (500, 5000):
        score = read_jianpu_score("D: D\nP: 4/4\n" + bars * (notes // 25)).score
        for instrument in METHODS:
            best_s = min(timeit.repeat(partial(finger, score, instrument=instrument), number=1, repeat=9))
            print(f"{instrument}, {notes} notes: {best_s:.3f} s")


MEASURES: dict[str, Callable[[], None]] = {
    "guzheng": partial(held_out, "guzheng"),
    "piano": partial(held_out, "piano"),
    "parts": parts,
    "folk": folk,
    "speed": speed,
}

if __name__ == "__main__":
    for measure in parser_of(__doc__, MEASURES).parse_args().parts:
        MEASURES[measure]()
