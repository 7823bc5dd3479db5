"""How often hum search finds the song, how honest its confidence is, and its speed against librosa's pyin.

python -m benchmarks.search [PART...] [--split train] [--every N]
"""

import statistics
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from random import Random

import librosa
import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import STARTER
from benchmarks.cpu_time import cpu_s
from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.pitch import FRAME_S, PitchTrack, track_pitch
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.sources import LONGEST_S, Row, audio_of, heard
from mused_engine.score.formats import read_score
from mused_engine.score.melody import Melody
from mused_engine.score.tune import melody_of
from mused_engine.search.finder import Finding, find_tracked_tune, find_tune, warm_up
from mused_engine.search.index import MelodyIndex
from mused_engine.search.rescoring import CANDIDATES
from mused_engine.search.training.recordings import (
    BEHIND_DB,
    Recording,
    read_backgrounds,
    read_recordings,
    tracked_over,
)

LISTS = ("mirqbsh", "ioacas", "essen2000")
STARTER_TUNES = {
    "mir-00014": "twinkle-twinkle",
    "mir-00020": "happy-birthday",
    "mir-00022": "brother-john",
    "mir-00030": "london-bridge",
}
PARTS = ("accuracy", "behind", "confidence", "noise", "speed", "misses")
SMALL_LIBRARY = 45
TIMED_CLIPS = 20


class Library:
    def __init__(self, melodies: dict[str, Melody]) -> None:
        self.keys = {name: melody.key for name, melody in melodies.items()}
        self.index = MelodyIndex.of(melodies.values())

    def find(self, track: PitchTrack, among: Iterable[str] | None = None) -> Finding:
        return find_tracked_tune(self.index, track, among=None if among is None else [self.keys[n] for n in among])

    def within(self, top: int, finding: Finding, query: Recording) -> bool:
        """Strictly: a target that was folded into a copy of itself is a miss."""
        return self.keys[query.target] in [match.key for match in finding.matches[:top]]


def main() -> None:
    parser = parser_of(__doc__, PARTS)
    parser.add_argument("--split", choices=("test", "train"), default="test")
    parser.add_argument("--every", type=int, default=1, metavar="N", help="take only every Nth hum, for a quick look")
    options = parser.parse_args()
    parts = options.parts

    melodies = SOURCES.melodies(*LISTS)
    library, starter = Library(melodies), starter_library()
    queries = read_recordings(SOURCES, options.split)[:: options.every]
    print(f"{len(melodies)} songs, {len(library.index.notes)} notes")
    findings = [library.find(query.track) for query in queries]
    report_corpora("", library, findings, queries)
    if "accuracy" in parts:
        late = [(library.find(without_start(q.track, 3)), q) for q in queries if q.corpus == "mirqbsh"]
        report_accuracy("mirqbsh without the first 3 s", library, late)
        known = [replace(q, target=STARTER_TUNES[q.target]) for q in queries if q.target in STARTER_TUNES]
        report_accuracy(f"{len(starter.keys)} starter tunes", starter, [(starter.find(q.track), q) for q in known])
    if "behind" in parts:
        for name, clips in read_backgrounds(SOURCES, options.split).items():
            rng = np.random.default_rng(0)
            found = [library.find(tracked_over(audio_of(query.row), clips, rng)) for query in queries]
            report_corpora(f" with {name} {BEHIND_DB} dB behind", library, found, queries)
    if "confidence" in parts:
        report_confidence(library, queries, findings)
    if "noise" in parts:
        report_noise(library, starter)
    if "speed" in parts:
        report_speed(library.index, [query.row for query in Random(0).sample(queries, TIMED_CLIPS)])
    if "misses" in parts:
        report_misses(melodies, library, findings, queries)


def starter_library() -> Library:
    paths = sorted(STARTER.glob("*.jps"))
    return Library({path.stem: melody_of(read_score(path.read_bytes(), path.name).score) for path in paths})


def without_start(track: PitchTrack, seconds: float) -> PitchTrack:
    start = round(seconds / FRAME_S)
    return PitchTrack(track.pitch[start:], track.confidence[start:], track.loudness_db[start:])


def report_corpora(condition: str, library: Library, findings: list[Finding], queries: list[Recording]) -> None:
    for corpus in ("mirqbsh", "ioacas"):
        results = [(finding, query) for finding, query in zip(findings, queries, strict=True) if query.corpus == corpus]
        report_accuracy(corpus + condition, library, results)


def report_accuracy(name: str, library: Library, results: list[tuple[Finding, Recording]]) -> None:
    top_1, top_10 = (statistics.fmean(library.within(top, *result) for result in results) for top in (1, 10))
    print(f"{name}: top-1 {top_1:.3f}, top-10 {top_10:.3f} of {len(results)} hums")


def report_misses(
    melodies: dict[str, Melody], library: Library, findings: list[Finding], queries: list[Recording]
) -> None:
    """Each miss of the top ten is put down to the first of these causes that would explain it."""

    def cause(finding: Finding, query: Recording) -> str:
        key = library.keys[query.target]
        if any(key in match.duplicates for match in finding.matches):
            return "listed under a copy of itself"
        if query.labels is not None and library.within(10, library.find(as_labelled(query.track, query.labels)), query):
            return "pitch error: found from the labelled pitch"
        twice = Library(melodies | {query.target: played_twice(melodies[query.target])})
        if twice.within(10, twice.find(query.track), query):
            return "runs on into a repeat of the song"
        if library.within(CANDIDATES // 2, find_tracked_tune(library.index, query.track, top=CANDIDATES // 2), query):
            return f"ranking error: among the best {CANDIDATES // 2}"
        if library.within(10, find_tracked_tune(library.index, query.track, top=2 * CANDIDATES), query):
            return "shortlist miss: found if more passages get a second opinion"
        return "nothing in the song resembles it"

    pairs = zip(findings, queries, strict=True)
    causes = Counter((q.corpus, cause(f, q)) for f, q in pairs if not library.within(10, f, q))
    for (corpus, name), count in sorted(causes.items()):
        print(f"{corpus}, {name}: {count}")


def as_labelled(track: PitchTrack, labels: Floats) -> PitchTrack:
    pitch = labels[np.minimum(np.arange(len(track.pitch)) // 2, len(labels) - 1)]
    return PitchTrack(np.where(pitch > 0, pitch, np.nan), (pitch > 0).astype(float), track.loudness_db)


def played_twice(melody: Melody) -> Melody:
    again = melody.notes.copy()
    again["onset_s"] += again["onset_s"][-1] + again["duration_s"][-1] - again["onset_s"][0]
    return Melody(np.concatenate([melody.notes, again]))


def report_confidence(library: Library, queries: list[Recording], findings: list[Finding]) -> None:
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
    rows = SOURCES.index("dance/audio_class")
    tracks = [track_pitch(audio_of(row)) for row in rows if row["label"] != "music"]
    for library in libraries:
        count = sum(library.find(track).doubt is None for track in tracks)
        print(f"Confident among {len(library.keys)} songs: {count} of {len(tracks)} clips of noise and speech")


def report_speed(index: MelodyIndex, hums: list[Row]) -> None:
    def query(row: Row) -> None:
        find_tune(index, audio_of(row))

    def pyin(audio: Audio) -> None:
        librosa.pyin(audio.samples, sr=audio.rate, fmin=65, fmax=1000, frame_length=512, hop_length=128)

    slow = [decode(Path(row["file"]), max_seconds=LONGEST_S, rate=8000) for row in hums]
    warm_up()
    pyin(slow[0])
    pairs = [(cpu_s(query, row), cpu_s(pyin, audio)) for row, audio in zip(hums, slow, strict=True)]
    ours_s, pyin_s = np.mean(pairs, axis=0)
    print(f"A whole query: {ours_s:.3f} CPU s; pyin alone: {pyin_s:.3f} s; {pyin_s / ours_s:.1f} times faster")
    minute = Audio(np.concatenate([heard(row) for row in hums])[: 60 * RATE], RATE)
    print(f"Pitch and search for 60 s of humming: {cpu_s(find_tune, index, minute):.3f} s")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
