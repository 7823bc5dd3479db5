"""The published matchers: on note queries with three errors, at 4,500 to 72,000 songs, and on real hums.

python -m benchmarks.note_search [notes] [hums] [--split train] [--every 3]

`notes` also draws docs/note-search.svg.
"""

import statistics
import time
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import get_args

import matplotlib as mpl
import numpy as np
from matplotlib.figure import Figure
from threadpoolctl import threadpool_limits

from benchmarks import ROOT
from benchmarks.big_library import library_of
from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from benchmarks.search import LISTS
from mused_engine.arrays import Floats
from mused_engine.audio.pitch import track_pitch
from mused_engine.corpus.sources import audio_of
from mused_engine.score.melody import Melody
from mused_engine.search.finder import Finding, find_tracked_tune
from mused_engine.search.index import MelodyIndex
from mused_engine.search.methods import oscm
from mused_engine.search.methods.finding import MATCHERS, find_frames, find_sung_notes
from mused_engine.search.methods.intervals import Intervals, Matcher, intervals_of, tunes_of
from mused_engine.search.methods.names import NoteMethod
from mused_engine.singing.transcription.transcribing import transcribe

SIZES = (4_500, 9_000, 18_000, 36_000, 72_000)
QUERIES, QUERY_NOTES, ERRORS = 1_500, 16, 3
WRONG_BY = (-3, -2, -1, 1, 2, 3)
CHART = ROOT / "docs" / "note-search.svg"

OSCM = "oscm, n = 3, 5 levels"
# Each with the number of queries that it answers: the slow ones get a sample.
METHODS: dict[str, tuple[Matcher, int]] = {
    OSCM: (oscm.match, QUERIES),
    "dtw": (MATCHERS["dtw"], 300),
    "edit": (MATCHERS["edit"], 300),
    "ngram": (MATCHERS["ngram"], 100),
}
OSCM_SETTINGS: dict[str, tuple[Matcher, int]] = {
    OSCM: METHODS[OSCM],
    "oscm, n = 4, 5 levels": (partial(oscm.match, length=4), QUERIES),
    "oscm, n = 5, 5 levels": (partial(oscm.match, length=5), QUERIES),
    "oscm, n = 3, 3 levels": (partial(oscm.match, levels=3), 300),
}


@dataclass(frozen=True)
class Query:
    melody: int
    intervals: Intervals


def queries_from(melodies: list[Melody], rng: np.random.Generator) -> list[Query]:
    """Passages from anywhere in a song. Each error is as likely to be a wrong, an added or a dropped note."""
    queries = []
    for melody in rng.choice([at for at, each in enumerate(melodies) if len(each.notes) >= QUERY_NOTES], QUERIES):
        written = melodies[melody].notes["pitch"]
        pitches = written[rng.integers(len(written) - QUERY_NOTES + 1) :][:QUERY_NOTES].tolist()
        for at in sorted(rng.choice(QUERY_NOTES, ERRORS, replace=False), reverse=True):
            stray = pitches[at] + rng.choice(WRONG_BY)
            pitches[at : at + 1] = ([stray], [pitches[at], stray], [])[rng.integers(3)]
        queries.append(Query(melody, intervals_of(np.array(pitches))))
    return queries


def measure(matcher: Matcher, index: MelodyIndex, queries: list[Query]) -> Floats:
    """The top-3 and top-10 rates, and CPU milliseconds a query. A tie counts as its chance if lots were drawn."""
    tunes, results = tunes_of(index), []
    matcher(tunes, queries[0].intervals, index.allowed)  # Builds its index.
    for query in queries:
        start_s = time.process_time()
        scores = matcher(tunes, query.intervals, index.allowed).scores
        spent_ms = 1000 * (time.process_time() - start_s)
        ahead, level = (scores > scores[query.melody]).sum(), (scores == scores[query.melody]).sum()
        results.append([*np.clip((np.array([3, 10]) - ahead) / level, 0, 1), spent_ms])
    return np.asarray(np.mean(results, axis=0))


def report_notes() -> None:
    library = library_of(SIZES[-1])
    melodies = list(library.melodies.values())
    queries = queries_from(melodies[: SIZES[0]], np.random.default_rng(0))
    results = defaultdict(list)
    for size in SIZES:
        index = MelodyIndex.of(melodies[:size])
        print(f"{size:,} songs ({min(size, library.real):,} real), {len(index.notes):,} notes")
        for name, (matcher, count) in (METHODS | OSCM_SETTINGS).items():
            results[name].append(row := measure(matcher, index, queries[:count]))
            print(f"  {name}: top-3 {row[0]:.3f}, top-10 {row[1]:.3f}, {row[2]:.1f} ms; {count} queries")
    draw(results, library.real)


def draw(results: dict[str, list[Floats]], real: int) -> None:
    figure = Figure(figsize=(11, 6.5), layout="constrained")
    figure.suptitle(
        f"Synthetic queries of {QUERY_NOTES} notes with {ERRORS} errors. The first {real:,} songs are real."
    )
    for row, methods in zip(figure.subplots(2, 3, sharex=True), (METHODS, OSCM_SETTINGS), strict=True):
        for column, (axes, title) in enumerate(zip(row, ("Top-3", "Top-10", "CPU ms a query"), strict=True)):
            for (name, (_, count)), marker in zip(methods.items(), "osD^", strict=True):
                values, colour = np.array(results[name])[:, column], f"C{list(results).index(name)}"
                axes.semilogx(SIZES, values, marker=marker, color=colour, label=f"{name} ({count:,} queries)")
            axes.set(title=title, xlabel="Songs", ylim=(0, None if column == 2 else 1))
            axes.set_xticks(SIZES, [f"{size:,}" for size in SIZES])
            axes.minorticks_off()
            axes.grid(alpha=0.3)
        row[-1].legend(fontsize="small", loc="upper left")
    with mpl.rc_context({"svg.fonttype": "none", "svg.hashsalt": CHART.name}):
        figure.savefig(CHART, metadata={"Date": None, "Creator": None})


def report_hums(split: str, every: int) -> None:
    melodies = SOURCES.melodies(*LISTS)
    index = MelodyIndex.of(melodies.values())
    found: dict[str, dict[str, list[bool]]] = defaultdict(lambda: defaultdict(list))
    spent_s, confident = defaultdict(list), defaultdict(list)
    for row in SOURCES.hums(split)[::every]:
        audio, key = audio_of(row), melodies[row["target"]].key
        track, notes = track_pitch(audio), transcribe(audio).notes
        searches: dict[str, Callable[[], Finding]] = {
            "contour-hmm": partial(find_tracked_tune, index, track),
            "hmm": partial(find_frames, index, track),
            **{name: partial(find_sung_notes, index, notes, method=name) for name in get_args(NoteMethod)},
            "ngram, cepstral notes": partial(
                find_sung_notes, index, transcribe(audio, method="cepstral").notes, method="ngram"
            ),
        }
        for name, search in searches.items():
            start_s = time.process_time()
            finding = search()
            spent_s[name].append(time.process_time() - start_s)
            keys = [match.key for match in finding.matches]
            found[name][row["corpus"]].append(key in keys)
            if finding.doubt is None:
                confident[name].append(keys[0] == key)
    print(f"Top-10 among {len(melodies):,} songs; median CPU time of the matching alone")
    for name, corpora in found.items():
        rates = ", ".join(f"{corpus} {statistics.fmean(hits):.3f} of {len(hits)}" for corpus, hits in corpora.items())
        right = f"{sum(confident[name])} of {len(confident[name])} confident answers right"
        print(f"  {name}: {rates}; {1000 * statistics.median(spent_s[name]):.0f} ms; {right}")


def main() -> None:
    parser = parser_of(__doc__, ("notes", "hums"))
    parser.add_argument("--split", choices=("test", "train"), default="test")
    parser.add_argument("--every", type=int, default=1, help="take only every nth hum")
    options = parser.parse_args()
    if "notes" in options.parts:
        report_notes()
    if "hums" in options.parts:
        report_hums(options.split, options.every)


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
