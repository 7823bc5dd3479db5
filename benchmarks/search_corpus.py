"""What corpus training gains for other singers, and what it costs the songs that nobody has hummed.

Models are re-estimated from the train split's hums, and searched with the test split's, whose singers are others.

python -m benchmarks.search_corpus
"""

import statistics
from collections import defaultdict
from dataclasses import replace
from random import Random

from threadpoolctl import threadpool_limits

from benchmarks.cpu_time import cpu_s
from benchmarks.reference import SOURCES
from benchmarks.search import LISTS, Library, without_start
from mused_engine.score.melody import Melody
from mused_engine.search.corpus import Corpus
from mused_engine.search.finder import Finding
from mused_engine.search.reestimation import SungModel, reestimated, votes_of
from mused_engine.search.training.recordings import Recording, read_recordings
from mused_engine.search.votes import Votes

Results = list[tuple[Recording, Finding]]


def main() -> None:
    melodies = SOURCES.melodies(*LISTS)
    library, training, queries = Library(melodies), read_recordings(SOURCES, "train"), read_recordings(SOURCES, "test")
    report_wrong_confirmations(melodies, training)
    models = trained(melodies, training)
    mirqbsh = [query for query in queries if query.corpus == "mirqbsh"]
    for name, hums in {
        "mirqbsh": mirqbsh,
        "mirqbsh without the first 3 s": [replace(each, track=without_start(each.track, 3)) for each in mirqbsh],
        "ioacas": [query for query in queries if query.corpus == "ioacas"],
    }.items():
        report(name, library, models, [(hum, library.find(hum.track)) for hum in hums])
    report_speed(library, Corpus(models.values()), queries[::10])


def trained(melodies: dict[str, Melody], hums: list[Recording]) -> dict[str, SungModel]:
    songs: dict[str, dict[str, list[Votes]]] = defaultdict(lambda: defaultdict(list))
    for hum in hums:
        if votes := votes_of(hum.track, melodies[hum.target]):
            songs[hum.target][hum.singer].append(votes)
    models = {song: model for song in sorted(songs) if (model := reestimated(melodies[song], songs[song].values()))}
    accepted = sum(len(votes) for singers in songs.values() for votes in singers.values())
    print(f"{accepted} of {len(hums)} hums align, and train {len(models)} of {len(melodies)} songs")
    return models


def report_wrong_confirmations(melodies: dict[str, Melody], hums: list[Recording]) -> None:
    rng, songs = Random(0), sorted({hum.target for hum in hums})
    wrong = [votes_of(hum.track, melodies[rng.choice([s for s in songs if s != hum.target])]) for hum in hums]
    print(f"Confirmed as another song, {sum(map(bool, wrong))} of {len(hums)} hums align")


def report(name: str, library: Library, models: dict[str, SungModel], written: Results) -> None:
    def refined(songs: list[str]) -> Results:
        corpus = Corpus(models[song] for song in songs)
        return [(hum, corpus.refined(finding, library.index, hum.track)) for hum, finding in written]

    def line(label: str, results: Results) -> None:
        top_1, top_10 = (statistics.fmean(library.within(top, f, hum) for hum, f in results) for top in (1, 10))
        sure = [library.within(1, finding, hum) for hum, finding in results if finding.doubt is None]
        print(
            f"  {label}: top-1 {top_1:.3f}, top-10 {top_10:.3f}; "
            f"confident and right {sum(sure)}, confident and wrong {len(sure) - sum(sure)}"
        )

    print(f"{name}: {len(written)} hums, {sum(hum.target in models for hum, _ in written)} of trained songs")
    line("written notes", written)
    line("trained", refined(list(models)))
    # Each half of the songs is trained in turn, and a hum is scored in the turn that leaves its own song out.
    halves = list(models)[::2], list(models)[1::2]
    turns = zip(refined(halves[0]), refined(halves[1]), strict=True)
    line("only other songs trained", [second if first[0].target in halves[0] else first for first, second in turns])


def report_speed(library: Library, corpus: Corpus, hums: list[Recording]) -> None:
    plain_s, trained_s = (
        statistics.fmean(cpu_s(each.find, library.index, hum.track) for hum in hums) for each in (Corpus(), corpus)
    )
    print(f"A search, after pitch tracking: {plain_s:.3f} CPU s, and {trained_s:.3f} s with the trained models")


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
