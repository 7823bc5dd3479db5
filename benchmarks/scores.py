"""MusicXML against its expected values and against music21: `python -m benchmarks.scores`.

Both readers start from the file and end with their own score. The corpus sample is compared by the bar, onset in it and
sounding pitch of every written note. So ties and repeats do not come into it, nor music21's way of letting parts drift
apart after a bar on whose length they disagree.
"""

import csv
import gc
import random
import time
import warnings
from bisect import bisect_right
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from music21 import converter, corpus, harmony
from music21.musicxml.m21ToXml import GeneralObjectExporter

from benchmarks import DATA
from mused_engine.errors import InputError
from mused_engine.score.formats import read_score, write_score
from mused_engine.score.model import QUARTER, Note, Score
from mused_engine.score.playing import play_order

MUSICXML = DATA / "formats" / "musicxml"
CORPUS_SAMPLE = 40
LARGEST_SAMPLED_BYTES = 40_000
"""music21 takes up to a minute over a whole quartet."""

_Notes = Counter[tuple[int, float, float]]
_Result = TypeVar("_Result")


def notes_of(score: Score) -> list[Note]:
    return [note for part in score.parts for line in part.lines for note in line.notes]


def disagreements(score: Score, expected: dict[str, str]) -> list[str]:
    """How a score differs from its row of `expected.csv`, where a blank cell asserts nothing."""
    pitches = [tone.pitch for note in notes_of(score) for tone in note.tones]
    order = play_order(score).positions
    found = {
        "parts": [len(score.parts)],
        "measures": [len(score.bars)],
        "pitched_notes": [len(pitches)],
        "lowest_midi": [min(pitches, default=0)],
        "highest_midi": [max(pitches, default=0)],
        "written_quarters": [score.bars[-1].end / QUARTER],
        "play_order": list(order),
        "played_quarters": [sum(score.bars[position - 1].duration for position in order) / QUARTER],
    }
    wrong = (name for name in found if expected[name] and list(map(float, expected[name].split())) != found[name])
    return [f"{name} is {found[name]}, not {expected[name]}" for name in wrong]


def expected_rows() -> list[dict[str, str]]:
    return list(csv.DictReader((MUSICXML / "expected.csv").read_text("utf-8").splitlines()))


def _read(path: Path) -> Score:
    return read_score(path.read_bytes(), path.name).score


def _timed(work: Callable[[], _Result]) -> tuple[_Result, float]:
    gc.collect()  # or one side would pay for clearing the other's garbage
    start_s = time.process_time()
    return work(), time.process_time() - start_s


def _check_expected() -> None:
    rows, right = expected_rows(), 0
    for row in rows:
        try:
            faults = disagreements(_read(MUSICXML / row["file"]), row)
        except InputError as error:
            faults = [f"refused: {error}"]
        right += not faults
        for fault in faults:
            print(f"{row['file']}: {fault}")
    print(f"{right} of {len(rows)} files give their expected values.")


def _our_notes(score: Score) -> _Notes:
    onsets = [bar.onset for bar in score.bars]
    placed = ((bisect_right(onsets, note.onset), note) for note in notes_of(score) if note.duration)
    return Counter(
        (bar, round((note.onset - onsets[bar - 1]) / QUARTER, 3), tone.pitch)
        for bar, note in placed
        for tone in note.tones
    )


def _peer_notes(peer: Any) -> _Notes:
    return Counter(
        (bar, round(float(note.offset), 3), pitch.ps)
        for part in peer.toSoundingPitch().parts
        for bar, measure in enumerate(part.getElementsByClass("Measure"), 1)
        for note in measure.flatten().notes
        if not (note.duration.isGrace or isinstance(note, harmony.Harmony))
        for pitch in note.pitches
    )


def _compare(name: str, paths: list[Path], *, by_note: bool) -> None:
    ours_s = theirs_s = 0.0
    same = shared = total = 0
    for path in paths:
        score, our_s = _timed(partial(_read, path))
        peer, their_s = _timed(partial(converter.parse, path, forceSource=True, storePickle=False))
        ours_s, theirs_s = ours_s + our_s, theirs_s + their_s
        if by_note:
            ours, theirs = _our_notes(score), _peer_notes(peer)
            same, shared, total = same + (ours == theirs), shared + (ours & theirs).total(), total + theirs.total()
            if ours != theirs:
                first, _, _ = min((ours - theirs) | (theirs - ours))
                print(f"{path.parent.name}/{path.name} differs from bar {first}")
    print(f"{name}: {len(paths)} files in {ours_s:.2f} s, {theirs_s / ours_s:.1f} times music21's speed.")
    if by_note:
        print(f"{same} files and {shared} of {total} notes agree in onset and pitch.")


def _compare_writing(path: Path) -> None:
    score, peer = _read(path), converter.parse(path, forceSource=True, storePickle=False)
    ours_s = min(_timed(partial(write_score, score, ".musicxml"))[1] for _ in range(3))
    _, theirs_s = _timed(GeneralObjectExporter(peer).parse)
    print(
        f"Writing {len(notes_of(score))} notes: {1000 * ours_s:.0f} ms, {theirs_s / ours_s:.0f} times music21's speed."
    )


def main() -> None:
    warnings.simplefilter("ignore")  # music21 warns about the test suite's odd files.
    _check_expected()
    gc.freeze()
    _compare("Reference files", [MUSICXML / row["file"] for row in expected_rows()], by_note=False)
    paths = sorted(Path(path) for path in corpus.getCorePaths(fileExtensions=("musicxml",)))
    small = [path for path in paths if path.stat().st_size <= LARGEST_SAMPLED_BYTES]
    chorales, others = ([path for path in small if (path.parent.name == "bach") == wanted] for wanted in (True, False))
    sample = random.Random(0).sample
    _compare("Corpus", sample(chorales, CORPUS_SAMPLE // 4) + sample(others, CORPUS_SAMPLE * 3 // 4), by_note=True)
    _compare_writing(Path(str(corpus.getWork("mozart/k155/movement1"))))


if __name__ == "__main__":
    main()
