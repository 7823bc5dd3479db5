"""Damaged files through every reader, and whatever is read through all that uses it: `python -m benchmarks.fuzz`.

Anything but a result or an InputError is a fault, as is a slow step, or a file that we write and then refuse
for any cause but a limit.
A case depends only on its reader's name and its number: `--only abc --first 812 --cases 1` runs one again.
"""

import argparse
import gzip
import io
import re
import signal
import sys
import tempfile
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from random import Random
from typing import NamedTuple

import msgspec
import numpy as np
from PIL import Image

from apps.classrooms.roster.reading import read_roster
from benchmarks import DATA, ROOT, STARTER
from benchmarks.fuzz.mutating import Mutation, bytewise, elementwise, in_zip, messagewise, textual
from mused_engine.audio.decode import decode
from mused_engine.audio.excerpt import write_excerpt
from mused_engine.audio.sound_track import write_sound_track
from mused_engine.audio.video import has_picture, write_video
from mused_engine.documents import clean_document
from mused_engine.errors import InputError
from mused_engine.fingering.finger import finger
from mused_engine.fingering.result import with_fingering
from mused_engine.score.formats import read_score, read_scores, write_score
from mused_engine.score.lines import split_part
from mused_engine.score.locating import locate
from mused_engine.score.melody_list import read_melody_list
from mused_engine.score.model import QUARTER, Score
from mused_engine.score.passage import find_part, passage_of
from mused_engine.score.playback import playback_of
from mused_engine.score.quantise import score_of
from mused_engine.score.sheet import sheet_of
from mused_engine.score.tune import melody_of
from mused_engine.search.methods.typed import read_notes
from mused_engine.stats.analysis import analyse
from mused_engine.stats.model import Design
from mused_engine.stats.results_table import read_results
from mused_engine.tables.writing import Cell, write_csv
from tests import media, workbooks

SLOW_S = 5
"""CPU seconds for one step, on a file of a few kilobytes."""
MAX_SEED_BYTES = 40_000
LONGEST_USED = 5000 * QUARTER
"""A longer score is only read. `benchmarks.limits` times the longest, which would use up the run."""

ABC = b"""X:1
T:Every sign
M:6/8
L:1/8
Q:3/8=80 "Lively"
P:A2B
V:1 name="Top" clef=treble
V:2 clef=bass octave=-1
K:Dmix
P:A
V:1
S|: "D"{ge}d>e.f (3^gab c'-|c'2 [DF!3!A]2 z2 & x3 _B,3 |1 (AB)!trill!c d3 :|2 !fine!Z2 ||
w: one two-three four_ five * six | sev-en
V:2
|: D3 F3 | A6 |1 D6 :|2 Z2 ||
P:B
[V:1] [K:Gm][M:2/4] O !<(! =B/2c//d3/4 (5:2:3efg !<)! !D.S.! |]
[V:2] [Q:1/4=60] G4 |]
"""
HEADER = ["学号", "姓名", "email", "group", "pre", "post"]
ROWS: list[list[Cell]] = [
    [f"00{row}1", f"示例{name}", f"s{row}@example.org", "AB"[row % 2], 50 + row * 7 % 11, 60.5 + row * 5 % 13]
    for row, name in enumerate("甲乙丙丁戊己庚辛")
]
STUDENTS: list[Sequence[Cell]] = [HEADER, *ROWS]


class Target(NamedTuple):
    seeds: Callable[[], list[bytes]]
    mutations: tuple[Mutation, ...]  # One is chosen for each case, and applied a few times.
    use: Callable[[bytes, Random], object]
    cases: int  # about ten seconds' worth


class SlowError(BaseException):
    """Not an Exception, which a reader might take for damage."""


@contextmanager
def step() -> Iterator[None]:
    """Something done with what was read. It may refuse, and has its own allowance of time."""
    signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_S)
    with suppress(InputError):
        yield


def use_score(score: Score, rng: Random) -> None:
    assert msgspec.json.decode(msgspec.json.encode(score), type=Score) == score, "It changes when it is stored."
    if score.bars and score.bars[-1].end > LONGEST_USED:
        return
    for view in (sheet_of, playback_of):
        with step():
            msgspec.json.encode(view(score))
    with step():
        if len((melody := melody_of(score)).notes):
            locate(score, melody, rng.uniform(0, 20), 25)
    with step():
        passage_of(score, part=find_part(score, None)[0], line=rng.choice((None, 0, 1)))
        score = split_part(score, 0)
    with step():
        fingering = finger(score, instrument=rng.choice(("guzheng", "piano")), method="hmm")
        score = rng.choice((score, with_fingering(score, fingering)))
    for suffix in (".jps", ".musicxml", ".mid"):
        with step():
            written = write_score(score, suffix)
            try:
                read_score(written, f"copy{suffix}")
            except InputError as error:
                if "limit" not in error.notice.params:
                    raise AssertionError(f"Its {suffix} copy is refused: {error}") from error


def score_file(suffix: str) -> Callable[[bytes, Random], None]:
    return lambda data, rng: use_score(read_scores(data, f"case{suffix}")[0].score, rng)


def use_melody_list(data: bytes, rng: Random) -> None:
    melody = rng.choice(read_melody_list(rng.choice((data, gzip.compress(data))))).melody
    with step():
        score = score_of(melody)
        locate(score, melody, rng.uniform(0, 5), 10)
        use_score(score, rng)


def use_table(data: bytes, _: Random) -> None:
    with step():
        read = read_results(data, control="A", headers={})
        msgspec.json.encode(analyse(read.participants, Design(read.control, False, True, 0)))
    msgspec.json.encode(read_roster(data))


def use_recording(data: bytes, _: Random) -> None:
    source = io.BytesIO(data)
    with step():
        assert np.isfinite(decode(source, max_seconds=10).samples).all()
    with tempfile.TemporaryDirectory() as folder:
        sound = Path(folder, "sound")
        write_sound_track(source, sound, max_seconds=10, progress=lambda _: None)
        with step():
            write_excerpt(source, io.BytesIO(), start_s=0.1, end_s=0.2, progress=lambda _: None)
        with step(), sound.open("rb") as sound_track:
            if has_picture(source):
                write_video(source, Path(folder, "video"), sound_track=sound_track, progress=lambda _: None)


def samples(pattern: str) -> list[bytes]:
    """Other programs' files."""
    return [path.read_bytes() for path in sorted(DATA.glob(pattern)) if path.stat().st_size <= MAX_SEED_BYTES]


def jianpu() -> list[bytes]:
    examples = re.findall(r"(?s)```\w*\n(.*?)```", (ROOT / "docs" / "jianpu.md").read_text())
    tunes = [*sorted(STARTER.glob("*.jps"))[::8], *sorted((ROOT / "apps" / "guzheng").rglob("*.jps"))[::4]]
    return [*(text.encode() for text in examples * 3), *(path.read_bytes() for path in tunes)]


def converted(suffix: str) -> list[bytes]:
    scores = [read_score(ABC, "seed.abc").score] * 4
    for text in jianpu()[::2]:
        with suppress(InputError):
            scores.append(read_score(text, "seed.jps").score)
    return [write_score(score, suffix) for score in scores]


def melody_lists() -> list[bytes]:
    notes = [[400 * index, 350, 60 + index * 5 % 12] for index in range(12)]
    return [b"".join(msgspec.json.encode({"id": name, "title": "曲", "notes": notes}) + b"\n" for name in ("a", 2))]


def text_tables() -> list[bytes]:
    comma = write_csv(HEADER, ROWS)
    rows = "".join("<tr>" + "".join(f'<td colspan="1">{cell}</td>' for cell in row) + "</tr>\n" for row in STUDENTS)
    return [comma, comma.replace(b",", b";"), comma.replace(b",", b"\t"), f"<table>{rows}</table>".encode()]


def recordings() -> list[bytes]:
    tone = media.tone(0.3)
    kinds = {"wav": "pcm_s16le", "flac": "flac", "mp3": "libmp3lame", "ogg": "libopus", "mp4": "aac", "adts": "aac"}
    kinds |= {"aiff": "pcm_s16be", "caf": "alac", "matroska": "pcm_f32le"}
    sounds = [media.sound(tone, tone, format=format, codec=codec) for format, codec in kinds.items()]
    return [*sounds, media.chrome_recording(0.3), media.safari_recording(0.3), media.film(seconds=0.3, size=(64, 48))]


def documents() -> list[bytes]:
    shades = Image.linear_gradient("L").resize((40, 30))
    kinds = (
        ("PNG", "RGBA"),
        ("PNG", "P"),
        ("PNG", "LA"),
        ("WEBP", "RGB"),
        ("GIF", "P"),
        ("BMP", "RGB"),
        ("AVIF", "RGB"),
    )
    return [media.PDF, media.phone_photo(), *(media.image_bytes(shades.convert(mode), kind) for kind, mode in kinds)]


TEXT = (textual, textual, textual, bytewise)
TARGETS = {
    "jianpu": Target(jianpu, TEXT, score_file(".jps"), 800),
    "abc": Target(lambda: [ABC], TEXT, score_file(".abc"), 800),
    "musicxml": Target(
        lambda: converted(".xml") + samples("formats/musicxml/*xml"), (elementwise,), score_file(".xml"), 400
    ),
    "mxl": Target(lambda: converted(".mxl"), (in_zip, bytewise), score_file(".mxl"), 400),
    "midi": Target(lambda: converted(".mid"), (messagewise, bytewise), score_file(".mid"), 400),
    "melodies": Target(melody_lists, TEXT, use_melody_list, 1000),
    "csv": Target(lambda: text_tables() + samples("formats/roster/*.csv"), TEXT, use_table, 2000),
    "xlsx": Target(
        lambda: [workbooks.xlsx({"S": STUDENTS}, number_format="0000"), *samples("formats/roster/*.xlsx")],
        (in_zip, in_zip, bytewise),
        use_table,
        1000,
    ),
    "xls": Target(
        lambda: [workbooks.xls({"S": STUDENTS}), *samples("formats/roster/*.xls")], (bytewise,), use_table, 2000
    ),
    "notes": Target(
        lambda: ["1=bE 4/4 5 #4 6, 5 | 1' 7- i ♭3̇".encode()],
        TEXT,
        lambda data, _: read_notes(data.decode(errors="replace")),
        10_000,
    ),
    "recordings": Target(recordings, (bytewise,), use_recording, 400),
    "documents": Target(documents, (bytewise,), lambda data, _: clean_document(data, max_megapixels=100), 2000),
}


def fuzz(name: str, numbers: range, keep: Path | None) -> Counter[str]:
    target, outcomes, seen = TARGETS[name], Counter[str](), set()
    seeds = target.seeds()
    for number in numbers:
        rng = Random(f"{name} {number}")
        data, mutate = rng.choice(seeds), rng.choice(target.mutations)
        for _ in range(rng.choice((1, 1, 2, 4, 8))):
            data = mutate(data, rng)
        try:
            signal.setitimer(signal.ITIMER_VIRTUAL, SLOW_S)
            target.use(data, rng)
            outcomes["read"] += 1
        except InputError:
            outcomes["refused"] += 1
        except (Exception, SlowError) as error:
            outcomes["faults"] += 1
            ours = [frame for frame in traceback.extract_tb(error.__traceback__) if "benchmarks" not in frame.filename]
            where = " < ".join(f"{Path(frame.filename).name}:{frame.lineno}" for frame in ours[::-1][:8])
            if (kind := where or re.sub(r"\d", "", str(error))) not in seen:
                seen.add(kind)
                print(f"  {name} {number}: {error!r:.200} {where}", flush=True)
                if keep:
                    (keep / f"{name}-{number}").write_bytes(data)
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
    return outcomes


def _interrupt(*_: object) -> None:
    raise SlowError


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=TARGETS, default=list(TARGETS))
    parser.add_argument("--first", type=int, default=0, help="the number of the first case")
    parser.add_argument("--cases", type=int, help="for each reader")
    parser.add_argument("--keep", type=Path, help="a folder for the files that show a fault")
    options = parser.parse_args()
    signal.signal(signal.SIGVTALRM, _interrupt)
    warnings.simplefilter("ignore", UserWarning)  # Pillow remarks on each damaged tag.
    warnings.simplefilter("error", RuntimeWarning)
    faults = 0
    for name in options.only:
        started, cases = time.process_time(), options.cases or TARGETS[name].cases
        outcomes = fuzz(name, range(options.first, options.first + cases), options.keep)
        counts = "".join(f"{outcomes[outcome]:7} {outcome}" for outcome in ("read", "refused", "faults"))
        print(f"{name:11}{cases:7} cases{counts}{time.process_time() - started:6.0f} CPU s", flush=True)
        faults += outcomes["faults"]
    sys.exit(bool(faults))


if __name__ == "__main__":
    main()
