"""How often hum search finds the song, how honest its confidence is, and its speed against librosa's pyin.

python -m benchmarks.search [--split train] [--large]
"""

import argparse
import csv
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import librosa
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import DATA, STARTER
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.pitch import FRAME_S, PitchTrack, track_pitch
from mused_engine.score.formats import read_score
from mused_engine.score.melody import Melody
from mused_engine.score.melody_list import read_melody_list
from mused_engine.score.tune import melody_of
from mused_engine.search.finder import Finding, find_tracked_tune, find_tune, warm_up
from mused_engine.search.index import MelodyIndex

LISTS = ("mirqbsh", "ioacas", "essen2000")
MORE_LISTS = ("anthology", "lieder", "nottingham")
STARTER_TUNES = {
    "mir-00014": "twinkle-twinkle",
    "mir-00020": "happy-birthday",
    "mir-00022": "brother-john",
    "mir-00030": "london-bridge",
}
SMALL_LIBRARY = 45
TIMED_CLIPS = 20

read_hum = partial(decode, max_seconds=60)


@dataclass(frozen=True)
class Query:
    path: Path
    corpus: str
    target: str
    track: PitchTrack


class Library:
    def __init__(self, melodies: dict[str, Melody]) -> None:
        self.keys = {name: melody.key for name, melody in melodies.items()}
        self.index = MelodyIndex()
        self.index.add({melody.key: melody for melody in melodies.values()})

    def find(self, track: PitchTrack, among: Iterable[str] | None = None) -> Finding:
        return find_tracked_tune(self.index, track, among=None if among is None else [self.keys[n] for n in among])

    def within(self, top: int, finding: Finding, query: Query) -> bool:
        """Strictly: a target that was folded into a copy of itself is a miss."""
        return self.keys[query.target] in [match.key for match in finding.matches[:top]]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=("test", "train"), default="test")
    parser.add_argument("--large", action="store_true", help="only accuracy and speed, with 11,000 more songs")
    options = parser.parse_args()

    melodies = listed(LISTS + MORE_LISTS if options.large else LISTS)
    build_s = time.process_time()
    library = Library(melodies)
    print(f"{len(melodies)} songs, {len(library.index.notes)} notes, indexed in {time.process_time() - build_s:.2f} s")
    queries = read_queries(options.split)
    findings = [library.find(query.track) for query in queries]
    for corpus in ("mirqbsh", "ioacas"):
        report_accuracy(corpus, library, [(f, q) for f, q in zip(findings, queries, strict=True) if q.corpus == corpus])
    if not options.large:
        late = [(library.find(without_start(q.track, 3)), q) for q in queries if q.corpus == "mirqbsh"]
        report_accuracy("mirqbsh without the first 3 s", library, late)
        starter = starter_library()
        known = [replace(q, target=STARTER_TUNES[q.target]) for q in queries if q.target in STARTER_TUNES]
        report_accuracy(f"{len(starter.keys)} starter tunes", starter, [(starter.find(q.track), q) for q in known])
        report_confidence(library, queries, findings)
        report_noise(library, starter)
    report_speed(library.index, [query.path for query in Random(0).sample(queries, TIMED_CLIPS)])


def listed(names: Iterable[str]) -> dict[str, Melody]:
    paths = (DATA / "singing" / "melodies" / f"{name}.jsonl.gz" for name in names)
    return {entry.id: entry.melody for path in paths for entry in read_melody_list(path.read_bytes())}


def starter_library() -> Library:
    paths = sorted(STARTER.glob("*.jps"))
    return Library({path.stem: melody_of(read_score(path.read_bytes(), path.name).score) for path in paths})


def rows_in(folder: Path) -> list[tuple[Path, dict[str, str]]]:
    return [(folder / row["file"], row) for row in csv.DictReader((folder / "index.csv").read_text().splitlines())]


def read_queries(split: str) -> list[Query]:
    return [
        Query(path, row["corpus"], row["target"], track_pitch(read_hum(path)))
        for path, row in rows_in(DATA / "singing")
        if (row["task"], row["split"]) == ("search", split)
    ]


def without_start(track: PitchTrack, seconds: float) -> PitchTrack:
    start = round(seconds / FRAME_S)
    return PitchTrack(track.pitch[start:], track.confidence[start:], track.loudness_db[start:])


def report_accuracy(name: str, library: Library, results: list[tuple[Finding, Query]]) -> None:
    top_1, top_10 = (statistics.fmean(library.within(top, *result) for result in results) for top in (1, 10))
    print(f"{name}: top-1 {top_1:.3f}, top-10 {top_10:.3f} of {len(results)} hums")


def report_confidence(library: Library, queries: list[Query], findings: list[Finding]) -> None:
    def report(size: int, present: list[Finding], removed: list[Finding]) -> None:
        right = [f.doubt is None for f, query in zip(present, queries, strict=True) if library.within(1, f, query)]
        print(
            f"Confident among {size} songs: {statistics.fmean(right):.3f} of right answers, "
            f"{statistics.fmean(f.doubt is None for f in removed):.3f} of hums whose song was removed"
        )

    report(len(library.keys), findings, [library.find(q.track, library.keys.keys() - {q.target}) for q in queries])
    # A small library is drawn from the target's own list, whose songs are most like it.
    rng, present, removed = Random(0), [], []
    for query in queries:
        kin = [name for name in library.keys if name[:3] == query.target[:3] and name != query.target]
        others = rng.sample(kin, SMALL_LIBRARY - 1)
        present.append(library.find(query.track, [query.target, *others]))
        removed.append(library.find(query.track, others))
    report(SMALL_LIBRARY, present, removed)


def report_noise(*libraries: Library) -> None:
    rows = rows_in(DATA / "dance" / "audio_class")
    tracks = [track_pitch(read_hum(path)) for path, row in rows if row["label"] != "music"]
    for library in libraries:
        count = sum(library.find(track).doubt is None for track in tracks)
        print(f"Confident among {len(library.keys)} songs: {count} of {len(tracks)} clips of noise and speech")


def report_speed(index: MelodyIndex, paths: list[Path]) -> None:
    def query(path: Path) -> None:
        find_tune(index, read_hum(path))

    def pyin(audio: Audio) -> None:
        librosa.pyin(audio.samples, sr=audio.rate, fmin=65, fmax=1000, frame_length=512, hop_length=128)

    warm_up()
    pyin(read_hum(paths[0], rate=8000))
    pairs = [(cpu_s(partial(query, path)), cpu_s(partial(pyin, read_hum(path, rate=8000)))) for path in paths]
    ours_s, pyin_s = np.mean(pairs, axis=0)
    print(f"A whole query: {ours_s:.3f} CPU s; pyin alone: {pyin_s:.3f} s; {pyin_s / ours_s:.1f} times faster")
    minute = Audio(np.concatenate([read_hum(path).samples for path in paths])[: 60 * 16000], 16000)
    print(f"Pitch and search for 60 s of humming: {cpu_s(partial(find_tune, index, minute)):.3f} s")


def cpu_s(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
