"""Sixty students hand in one-minute takes within ten seconds, while others browse and search. Exits 1 on a miss.

python -m benchmarks.load embedded|server [--quick-workers N] [--students N]
"""

import argparse
import itertools
import statistics
import sys
import threading
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path
from random import Random

import numpy as np

from benchmarks.deployment import MODES, Deployment, children_of, cpu_s, deployment, peak_memory_mb
from benchmarks.pupils import Person, Tally, add_to_library, assign, homework
from benchmarks.reference import SOURCES
from benchmarks.search import LISTS

TAKE_S, BURST_S = 60, 10
BROWSERS, BROWSING_PAUSE_S = 10, 5
SEARCHERS, SEARCHING_PAUSE_S = 3, 6
MOST_PAGE_S, MOST_SEARCH_S, MOST_RESULT_S = 0.5, 3, 90

# As in frontend/src/homework/requests.ts and media/recordings.ts.
SCORE_POLL_S, SOUND_POLL_S, LONGEST_SOUND_POLL_S = 5, 0.5, 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("--quick-workers", type=int, default=1)
    parser.add_argument("--students", type=int, default=60)
    options, tally, work = parser.parse_args(), Tally(), homework(TAKE_S)
    with deployment(options.mode, quick_workers=options.quick_workers) as school:
        for name in LISTS:
            add_to_library(f"{name}.jsonl.gz", SOURCES.melody_path(name).read_bytes())
        count = options.students + BROWSERS + SEARCHERS
        people = [Person(school.url, f"student-{number}", "student", tally) for number in range(count)]
        school.open_doors()
        assignment = assign(work, Person(school.url, "teacher", "teacher", tally), people)
        lesson = Lesson(assignment, work.recordings, tally)
        lesson.warm_up(people[0])
        before_s, stored_before = _cpu_s_by_process(school), _stored_bytes(school)
        elapsed_s = lesson.run(people[: options.students], people[options.students :])
        print(f"{options.mode}, {options.quick_workers} quick worker(s), {options.students} takes of {TAKE_S} s")
        _report_costs(school, before_s, stored_before, options.students, elapsed_s)
        sys.exit(not _report_musts(tally))


class Lesson:
    def __init__(self, assignment: int, recordings: list[bytes], tally: Tally) -> None:
        self.assignment, self.recordings, self.tally, self.over = assignment, recordings, tally, threading.Event()
        self.hums = [Path(row["file"]) for row in SOURCES.hums("test")]

    def warm_up(self, person: Person) -> None:
        """As on any day but a server's first: the worker has read the library that was just added."""
        self._search_once(person, self.hums[0])
        self.tally.seconds.clear()

    def run(self, singers: list[Person], others: list[Person]) -> float:
        """Returns the seconds until every take had its result and could be played."""
        started_s = time.monotonic()
        with ThreadPoolExecutor(3 * len(singers) + len(others)) as self.pool:
            around = [self.pool.submit(self._browse, person) for person in others[:BROWSERS]]
            around += [self.pool.submit(self._search, person) for person in others[BROWSERS:]]
            try:
                list(self.pool.map(self._hand_in, singers, np.linspace(0, BURST_S, len(singers))))
            finally:
                self.over.set()
            elapsed_s = time.monotonic() - started_s
        for each in around:
            each.result()
        return elapsed_s

    def _hand_in(self, student: Person, delay_s: float) -> None:
        time.sleep(delay_s)
        started_s, upload_id, assessed = time.monotonic(), uuid.uuid4(), threading.Event()
        student.upload(upload_id, self.recordings[student.user.pk % len(self.recordings)])
        path = f"takes/{student.add_take(self.assignment, upload_id)['id']}"
        polling = [self.pool.submit(self._poll_list, student, assessed), self.pool.submit(_play, student, upload_id)]
        take = student.finished(path)
        self.tally.seconds["result"].append(time.monotonic() - started_s)
        assessed.set()
        if take["auto_score"] is None:
            self.tally.troubles.append("take without a score")
        student.ask("POST", f"{path}/submit", timed_as="page")
        student.ask("GET", f"homework/{self.assignment}", timed_as="page")
        for each in polling:
            each.result()

    def _poll_list(self, student: Person, assessed: threading.Event) -> None:
        student.ask("GET", f"homework/{self.assignment}", timed_as="page")
        while True:
            is_last = assessed.is_set()
            student.ask("GET", f"takes?assignment={self.assignment}", timed_as="page")
            if is_last:
                return
            assessed.wait(SCORE_POLL_S)

    def _browse(self, person: Person) -> None:
        rng = Random(person.user.pk)
        while not self.over.wait(rng.uniform(0, 2 * BROWSING_PAUSE_S)):
            paths = ["session", "homework", "inbox", "progress", "pieces/filters", "pieces?q=shange"]
            person.ask("GET", rng.choice(paths), timed_as="page")
            piece = rng.choice(person.ask("GET", f"pieces?page={rng.randint(1, 9)}", timed_as="page")["results"])
            version = person.ask("GET", f"pieces/{piece['id']}", timed_as="page")["versions"][0]["id"]
            person.ask("GET", f"versions/{version}/sheet", timed_as="page")

    def _search(self, person: Person) -> None:
        rng = Random(person.user.pk)
        while not self.over.wait(rng.uniform(0, 2 * SEARCHING_PAUSE_S)):
            self._search_once(person, rng.choice(self.hums))

    def _search_once(self, person: Person, hum: Path) -> None:
        started_s, search_id = time.monotonic(), uuid.uuid4()
        person.ask("POST", "searches", data={"id": str(search_id)}, files={"file": ("hum", hum.read_bytes())})
        if person.finished(f"searches/{search_id}")["job"]["state"] != "done":
            self.tally.troubles.append("failed search")
        self.tally.seconds["search"].append(time.monotonic() - started_s)


def _play(student: Person, recording_id: uuid.UUID) -> None:
    for asked in itertools.count(1):
        recording = student.ask("GET", f"recordings/{recording_id}", timed_as="page")
        if recording["job"]["ended_at"]:
            break
        queued = recording["job"]["state"] == "queued"
        time.sleep(min(SOUND_POLL_S * asked, LONGEST_SOUND_POLL_S) if queued else SOUND_POLL_S)
    student.ask("GET", f"recordings/{recording_id}/audio", timed_as="sound")


def _cpu_s_by_process(school: Deployment) -> dict[str, float]:
    pids = school.pids()
    spent_s = {name: cpu_s(pid) for name, pid in pids.items()}
    for backend in children_of(pids["postgres"]) if "postgres" in pids else []:
        with suppress(FileNotFoundError):
            spent_s["postgres"] += cpu_s(backend)
    return spent_s | {"the clients": time.process_time()}


def _stored_bytes(school: Deployment) -> int:
    from django.db import connection

    sqlite = "SELECT page_count * page_size FROM pragma_page_count(), pragma_page_size()"
    with connection.cursor() as cursor:
        cursor.execute(sqlite if school.mode == "embedded" else "SELECT pg_database_size(current_database())")
        return int(cursor.fetchone()[0])


def _report_costs(school: Deployment, before_s: dict[str, float], stored: int, takes: int, elapsed_s: float) -> None:
    from apps.library.models import Piece
    from apps.recordings.models import Recording

    print(f"All could be played after {elapsed_s:.1f} s: {60 * takes / elapsed_s:.0f} takes a minute")
    pids = school.pids()
    print(f"For each take, with its share of the browsing and of the searches among {Piece.objects.count():,} songs:")
    for name, spent_s in _cpu_s_by_process(school).items():
        memory = f", at most {peak_memory_mb(pids[name]):.0f} MB" if name in pids and name != "postgres" else ""
        print(f"  {name}: {(spent_s - before_s[name]) / takes:.3f} CPU s{memory}")
    recordings = Recording.objects.filter(take__isnull=False)
    original, copy = (
        statistics.fmean(getattr(each, name).size for each in recordings) for name in ("original", "playable")
    )
    rows = (_stored_bytes(school) - stored) / takes
    print(f"  stored: {original / 1000:.0f} kB as sent, {copy / 1000:.0f} kB to play, {rows / 1000:.0f} kB of rows")


def _report_musts(tally: Tally) -> bool:
    print(f"Errors: {tally.counted_troubles()}")
    musts = {"page": (95, MOST_PAGE_S), "search": (100, MOST_SEARCH_S), "result": (100, MOST_RESULT_S)}
    met = not tally.troubles
    for name in ("page", "upload", "search", "result"):
        seconds = tally.seconds[name] or [np.nan]
        median, usual, worst = np.percentile(seconds, [50, 95, 100])
        verdict = ""
        if name in musts:
            percentile, most_s = musts[name]
            within = bool(np.percentile(seconds, percentile) < most_s)
            met, verdict = met and within, f" ({'within' if within else 'MISSES'} {most_s} s)"
        print(f"{len(seconds)} × {name}: median {median:.3f} s, 95% {usual:.3f} s, worst {worst:.3f} s{verdict}")
    return met


if __name__ == "__main__":
    main()
