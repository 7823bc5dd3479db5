"""How long the gradebook of a large class takes, from request to JSON: `python -m benchmarks.gradebook`.

The class is synthetic, on SQLite. Every cell has a take with an assessment of a real one's size.
"""

import os
import statistics
import tempfile
import time
from datetime import timedelta
from typing import Any

STUDENTS, ASSIGNMENTS, NOTES, RUNS = 300, 40, 60, 9


def fill_class() -> tuple[Any, Any]:
    from django.utils import timezone

    from apps.accounts.models import User
    from apps.classrooms.services.admission import Newcomer, admit
    from apps.classrooms.services.classes import create_classroom
    from apps.exercises.models import Stage, Take, Work
    from apps.recordings.models import Recording
    from mused_engine.assessment import Assessment, NoteResult

    teacher, now = User.objects.create(username="teacher", role="teacher"), timezone.now()
    classroom = create_classroom(teacher=teacher, name="Large")
    admit(classroom, [Newcomer(f"{number:08}", f"Student {number}") for number in range(STUDENTS)], by=teacher)
    students = list(User.objects.exclude(pk=teacher.pk))
    notes = [NoteResult(f"0.0.{n}", n // 4 + 1, n, 60, "correct", n, n + 1, 5, 9, "on_time", ()) for n in range(NOTES)]
    assessment = Assessment("synthetic", "1", 80, None, {}, tuple(notes), 0, (), ())
    for number in range(ASSIGNMENTS):
        assignment = classroom.assignments.create(title=f"Study {number}", opens_at=now - timedelta(7), due_at=now)
        takes = Take.objects.bulk_create(
            Take(assignment=assignment, student=each.owner, recording=each, assessment=assessment, auto_score=80.25)
            for each in Recording.objects.bulk_create(Recording(owner=student) for student in students)
        )
        stage, mark = (Stage.MARKED, 85) if number % 2 else (Stage.TO_MARK, None)
        Work.objects.bulk_create(
            Work(assignment=assignment, student=take.student, take=take, stage=stage, mark=mark, handed_in_at=now)
            for take in takes
        )
    return teacher, classroom


def main() -> None:
    from mused.startup import prepare

    prepare()
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    teacher, classroom = fill_class()
    client = Client(SERVER_NAME="localhost")
    client.force_login(teacher, "django.contrib.auth.backends.ModelBackend")
    book = f"/api/classes/{classroom.pk}/gradebook"
    heat = f"/api/assignments/{classroom.assignments.first().pk}/heat-map"
    print(f"{STUDENTS} students by {ASSIGNMENTS} assignments; median and worst of {RUNS}")
    for name, url in {"page": book, "CSV": f"{book}/file/csv", "XLSX": f"{book}/file/xlsx", "heat map": heat}.items():
        with CaptureQueriesContext(connection) as queries:
            assert client.get(url).status_code == 200
        count, times_ms = len(queries), []
        for _ in range(RUNS):
            start_s = time.perf_counter()
            client.get(url)
            times_ms.append(1000 * (time.perf_counter() - start_s))
        print(f"{name:10}{statistics.median(times_ms):6.0f} ms{max(times_ms):6.0f} ms{count:4} queries")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MUSED_DATA=folder, DATABASE_URL="", REDIS_URL="")
        main()
