"""Students hand in 500 takes while the school's processes are killed and its services fail. Exits 1 on a violation.

python -m benchmarks.faults embedded|server [--takes N] [--rounds N] [--disk FOLDER]
"""

import argparse
import io
import shutil
import sys
import threading
import time
import uuid
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from queue import SimpleQueue
from typing import TYPE_CHECKING

import numpy as np

from benchmarks.deployment import MODES, deployment
from benchmarks.faults.injection import Faults
from benchmarks.pupils import BROWSER_RATE, Homework, Person, RefusedError, Tally, assign, homework
from mused_engine.audio.decode import decode
from tests.live_server import wait_until
from tests.synth import wav_bytes

if TYPE_CHECKING:
    from benchmarks.faults.audit import Promise

STUDENTS = 25
TAKE_S = 3
SMALLEST_CHUNK_BYTES = 2**17
CHUNKED_EVERY, DELETED_EVERY = 5, 8
LARGEST_DISK_BYTES = 10**9
PATIENCE_S = 300


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("mode", choices=MODES)
    parser.add_argument("--takes", type=int, default=500)
    parser.add_argument("--rounds", type=int, default=3, help="how often each fault is injected")
    parser.add_argument("--disk", type=Path, help="a small, empty file system to keep the data on, and to fill")
    options, tally = parser.parse_args(), Tally()
    if options.disk and shutil.disk_usage(options.disk).total > LARGEST_DISK_BYTES:
        parser.error("--disk will be filled, so it must be a file system of its own, of 1 GB at most.")
    work = homework(TAKE_S)
    with deployment(options.mode, disk=options.disk) as school:
        students = [Person(school.url, f"student-{number}", "student", tally) for number in range(STUDENTS)]
        faults = Faults(school, Person(school.url, "head", "administrator", tally), fills_disk=bool(options.disk))
        school.open_doors()
        assignment = assign(work, Person(school.url, "teacher", "teacher", tally), students)
        promises = Term(work, assignment, options.takes).run(students, faults, options.rounds)
        for fault, count in faults.done.items():
            print(f"{count} × {fault}")
        print(f"The clients met: {tally.counted_troubles()}")
        sys.exit(not _audit(promises))


class Term:
    """The takes are let through in equal shares, one with each fault, so that every fault lands among them."""

    def __init__(self, work: Homework, assignment: int, takes: int) -> None:
        self.work, self.assignment, self.takes = work, assignment, takes
        self.allowed: SimpleQueue[int] = SimpleQueue()
        self.promises: list[Promise] = []

    def run(self, students: list[Person], faults: Faults, rounds: int) -> "list[Promise]":
        plan = rounds * faults.round
        self._hand_in(students[0], 0)
        for student in students:
            threading.Thread(target=self._practise, args=(student,), daemon=True).start()
        for fault, numbers in zip(plan, np.array_split(np.arange(1, self.takes), len(plan)), strict=True):
            self._wait_for_takes(numbers[0] - len(students) // 2)
            for number in numbers.tolist():
                self.allowed.put(number)
            faults.inject(fault)
        self._wait_for_takes(self.takes)
        return self.promises

    def _wait_for_takes(self, count: int) -> None:
        wait_until(lambda: len(self.promises) >= count, PATIENCE_S)

    def _practise(self, student: Person) -> None:
        while True:
            self._hand_in(student, self.allowed.get())

    def _hand_in(self, student: Person, number: int) -> None:
        from benchmarks.faults.audit import Promise

        upload_id, sound = uuid.uuid4(), self.work.recordings[number % len(self.work.recordings)]
        if number % CHUNKED_EVERY == 0:  # A WAV file is large enough for three chunks.
            sound = wav_bytes(decode(io.BytesIO(sound), max_seconds=TAKE_S, rate=BROWSER_RATE))
        while _is_refused("quota_exceeded", lambda: student.upload(upload_id, sound, SMALLEST_CHUNK_BYTES)):
            time.sleep(1)  # The page keeps the take, and the student sends it again.
        path = f"takes/{student.add_take(self.assignment, upload_id)['id']}"
        take = student.finished(path)
        if deleted := number % DELETED_EVERY == DELETED_EVERY - 1:
            _is_refused("not_found", lambda: student.ask("DELETE", path))  # if only the answer was lost
        else:
            student.ask("POST", f"{path}/submit")
        self.promises.append(Promise(upload_id, sound, take, deleted))


def _is_refused(code: str, request: Callable[[], object]) -> bool:
    try:
        request()
    except RefusedError as refusal:
        if refusal.args != (code,):
            raise
        return True
    return False


def _audit(promises: "list[Promise]") -> bool:
    from django.db import connection
    from django.db.models import Q
    from django.db.models.functions import Now

    from apps.jobs.models import UNFINISHED, Job, LooseFile
    from benchmarks.faults.audit import notices_damage, violations

    connection.close()  # Its server may have been restarted.
    wait_until(lambda: not Job.objects.filter(state__in=UNFINISHED).exists(), PATIENCE_S)
    loose = LooseFile.objects.exclude(claim_by=None).update(claim_by=Now())  # in place of waiting the hour
    wait_until(lambda: not LooseFile.objects.exists())
    outcomes = Counter((promise.take["job"]["error"] or {}).get("code", "assessed") for promise in promises)
    again, set_back = (Job.objects.filter(each).count() for each in (Q(attempt__gt=1), Q(setbacks__gt=0)))
    print(f"{len(promises)} takes acknowledged: {', '.join(f'{count} {name}' for name, count in outcomes.items())}")
    print(f"{sum(promise.deleted for promise in promises)} of them were then deleted by their students")
    print(f"{again} jobs were run again, {set_back} of them after a setback; the sweeper cleared {loose} loose files")
    found = violations(promises)
    print(f"{len(found)} violations", *found[:20], sep="\n  ")
    is_alert = notices_damage(promises)
    print(f"The audit {'notices' if is_alert else 'MISSES'} damage that is then done on purpose")
    return is_alert and not found


if __name__ == "__main__":
    main()
