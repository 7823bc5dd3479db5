"""The ABC reader against music21's: speed in the same run, and how often they give the same notes.

    python -m benchmarks.abc_reading [--tunes 100] [--show 3]

Notes are compared as written, before repeats, and without grace notes or chord symbols. The part order is taken out
of both readers' input, since music21 ignores it. `--show` prints the first disagreements in each book.
"""

import argparse
import re
import time
from collections import Counter
from pathlib import Path
from random import Random

from music21 import common, converter, harmony

from benchmarks import DATA
from mused_engine.score.abc.reader import read_abc, split_tunes
from mused_engine.score.model import QUARTER
from mused_engine.text import decode_text

CORPUS = common.getCorpusFilePath()
BOOKS = {
    "Nottingham": DATA / "dance" / "dance_tunes",
    **{name: CORPUS / name for name in ("essenFolksong", "oneills1850", "ryansMammoth", "airdsAirs")},
}
_SIGNS = re.compile(r'"[^"]*"|![^!|\s]*!|\{[^}]*\}|\((?![0-9])|[)~.!`H-Wh-w]')
Sounds = list[tuple[list[float], float]]
"""The pitches and quarter notes of each note."""


def ours(text: str) -> tuple[float, Sounds]:
    start_s = time.process_time()
    score = read_abc(text).score
    took_s = time.process_time() - start_s
    notes = [
        note for part in score.parts for line in part.lines for note in line.notes if note.tones and not note.grace
    ]
    return took_s, [([tone.pitch for tone in note.tones], round(note.duration / QUARTER, 4)) for note in notes]


def theirs(text: str) -> tuple[float, Sounds]:
    """Only a file that names its version gets accidentals that last through the bar from music21."""
    start_s = time.process_time()
    score = converter.parseData("%abc-2.1\n" + text, format="abc")
    took_s = time.process_time() - start_s
    notes = [note for note in score.recurse().notes if note.quarterLength and not isinstance(note, harmony.Harmony)]
    return took_s, [
        (sorted({pitch.ps for pitch in note.pitches}), round(float(note.quarterLength), 4)) for note in notes
    ]


def simplified(text: str) -> str:
    """Without the words, decorations and slurs, beside which music21 drops notes and broken rhythms."""
    lines = text.splitlines()
    return "\n".join(line if re.match(".:|%", line) else _SIGNS.sub("", line) for line in lines) + "\n"


def difference(mine: Sounds, peer: Sounds) -> str:
    at = next((index for index, (a, b) in enumerate(zip(mine, peer, strict=False)) if a != b), len(mine) - 1)
    return f"At note {at}: {mine[max(at - 2, 0) : at + 2]} against {peer[max(at - 2, 0) : at + 2]}"


def compare(folder: Path, count: int, shown: int) -> str:
    tunes = [tune.text for path in sorted(folder.glob("*.abc")) for tune in split_tunes(decode_text(path.read_bytes()))]
    kinds: Counter[str] = Counter()
    our_total_s = their_total_s = 0.0
    for tune in Random(0).sample(tunes, min(count, len(tunes))):
        text = re.sub(r"(?m)^P:.*\n", "", tune)
        (our_s, mine), (their_s, peer) = ours(text), theirs(text)
        our_total_s, their_total_s = our_total_s + our_s, their_total_s + their_s
        if mine == peer:
            kinds["same"] += 1
        elif mine == (peer := theirs(simplified(text))[1]):
            kinds["same once simplified for music21"] += 1
        else:
            kinds["different"] += 1
            if kinds["different"] <= shown:
                print(difference(mine, peer), text, sep="\n")
    our_ms = 1000 * our_total_s / kinds.total()
    return f"{our_ms:.2f} ms a tune, {their_total_s / our_total_s:.0f} times as fast; {dict(kinds)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tunes", type=int, default=100, help="a seeded sample of this many from each book")
    parser.add_argument("--show", type=int, default=0)
    options = parser.parse_args()
    for name, folder in BOOKS.items():
        if folder.is_dir():
            print(f"{name}: {compare(folder, options.tunes, options.show)}")


if __name__ == "__main__":
    main()
