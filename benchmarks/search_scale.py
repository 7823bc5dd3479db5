"""Hum search at 72,000 songs: accuracy, speed against librosa's pyin, and a real server under a class's load.

python -m benchmarks.search_scale [accuracy] [speed] [server] [--split train] [--size 72000]
"""

import json
import os
import re
import statistics
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import STARTER
from benchmarks.big_library import FULL_SIZE, TARGET_LISTS, BigLibrary, library_of
from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from benchmarks.search import TIMED_CLIPS, report_speed
from mused_engine.corpus.sources import Row, audio_of
from mused_engine.search.finder import find_tune
from mused_engine.search.index import MelodyIndex
from tests.live_server import MUSED, Client, Server, environment, serving

STUDENTS = 40
REFRESH = (
    "from time import perf_counter as now; from apps.humming.index_cache import up_to_date_index; "
    "start = now(); up_to_date_index(); print(now() - start)"
)


def main() -> None:
    reports = {"accuracy": report_accuracy, "speed": report_query_speed, "server": report_server}
    parser = parser_of(__doc__, reports)
    parser.add_argument("--split", choices=("test", "train"), default="test")
    parser.add_argument("--size", type=int, default=FULL_SIZE)
    options = parser.parse_args()
    library = library_of(options.size)
    print(library)
    hums = SOURCES.hums(options.split)
    for name in options.parts:
        reports[name](library, hums)


def report_accuracy(library: BigLibrary, hums: list[Row]) -> None:
    """The folk collections hold copies of some of the songs, so a song may be listed under a copy of itself."""
    index, targets = MelodyIndex.of(library.melodies.values()), SOURCES.melodies(*TARGET_LISTS)
    for corpus in TARGET_LISTS:
        hits = []
        for row in hums:
            if row["corpus"] == corpus:
                key, matches = targets[row["target"]].key, find_tune(index, audio_of(row)).matches
                own = [match.key == key for match in matches]
                hits.append((any(own[:1]), any(own), any(own) or any(key in match.duplicates for match in matches)))
        top_1, top_10, grouped = np.mean(hits, axis=0)
        print(f"{corpus}: top-1 {top_1:.3f}, top-10 {top_10:.3f} ({grouped:.3f} with copies) of {len(hits)} hums")


def report_query_speed(library: BigLibrary, hums: list[Row]) -> None:
    index, timed = MelodyIndex.of(library.melodies.values()), Random(0).sample(hums, TIMED_CLIPS)
    find_tune(index, audio_of(timed[0]))
    report_speed(index, timed)


def report_server(library: BigLibrary, hums: list[Row]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_melody_list(library, folder / "songs.jsonl")
        run_mused(folder / "data", "library", "add", STARTER)  # It makes the database.
        one_more = folder / "one-more.jps"
        one_more.write_text("D: C\nP: 4/4\nQ: 1 7 2 6 | 3 5 4 4 |")
        for what, path in ((f"{len(library.melodies):,} melodies", folder / "songs.jsonl"), ("One more", one_more)):
            started = time.perf_counter()
            run_mused(folder / "data", "library", "add", path)
            add_s = time.perf_counter() - started
            index_s = float(run_mused(folder / "data", "django", "shell", "-v", "0", "-c", REFRESH))
            print(f"{what}: `mused library add` {add_s:.2f} s from start to exit, then indexed in {index_s:.2f} s")
        size = sum(path.stat().st_size for path in (folder / "data" / "cache" / "melodies").iterdir())
        print(f"The index: {size / 1e6:.0f} MB")
        with serving(folder) as server:
            server.set_up()
            report_class(server, [Path(row["file"]).read_bytes() for row in Random(0).sample(hums, STUDENTS)])


def write_melody_list(library: BigLibrary, path: Path) -> None:
    with path.open("w") as file:
        for name, melody in library.melodies.items():
            notes = melody.notes
            table = np.column_stack([1000 * notes["onset_s"], 1000 * notes["duration_s"], notes["pitch"]])
            print(json.dumps({"id": name, "notes": np.rint(table).astype(int).tolist()}), file=file)


def run_mused(data: Path, *arguments: str | Path) -> bytes:
    return subprocess.run([*MUSED, *arguments], env=environment(data), check=True, capture_output=True).stdout


def report_class(server: Server, recordings: list[bytes]) -> None:
    def wait_s(student: Client, recording: bytes) -> float:
        if not student.search(recording)["matches"]:
            print("A search found nothing.")
        return time.perf_counter() - started

    with ExitStack() as stack, ThreadPoolExecutor(len(recordings)) as pool:
        students = [stack.enter_context(server.client("student")) for _ in recordings]
        students[0].search(recordings[0])
        before_s = {process: used_cpu_s(process) for process in processes_of(server)}
        started = time.perf_counter()
        waits_s = list(pool.map(wait_s, students, recordings))
    print(f"{len(students)} students at once: median {statistics.median(waits_s):.1f} s, last {max(waits_s):.1f} s")
    for name, process in zip(("The web process", "A worker", "A worker"), before_s, strict=True):
        print(f"{name}: {used_cpu_s(process) - before_s[process]:.1f} CPU s, {peak_mb(process):.0f} MB at its peak")


def processes_of(server: Server) -> list[Path]:
    """The web process and its two workers, as Linux describes them."""
    web = Path(f"/proc/{server.process.pid}")
    children = [Path("/proc", pid) for path in web.glob("task/*/children") for pid in path.read_text().split()]
    return [web, *(child for child in children if b"spawn_main" in (child / "cmdline").read_bytes())]


def used_cpu_s(process: Path) -> float:
    user, system = (process / "stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


def peak_mb(process: Path) -> float:
    """It counts the mapped index in full, although the workers share it."""
    return int(re.findall(r"VmHWM:\s+(\d+)", (process / "status").read_text())[0]) / 1000


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
