"""How long the cohort dashboard of a whole school takes, from request to JSON: `python -m benchmarks.cohorts`.

The school is synthetic: classes of 25, with a weekly assignment on which a student records four takes on average.
"""

import argparse
import os
import statistics
import tempfile
import time
from random import Random
from typing import Any

CLASS_SIZE, WEEKS, SEARCHES_EACH, NOTES, RUNS = 25, 11, 2, 16, 9


def fill_school(students: int) -> None:
    from django.db import connection, transaction
    from django.utils import timezone

    from apps.accounts.models import Role
    from apps.classrooms.models import Classroom, Term
    from apps.exercises.models import Take
    from mused.demo.department import WEEK, make_up_searches, make_up_work, people
    from mused_engine.assessment import Assessment, NoteResult

    random, now = Random(1), timezone.now()
    opens_at = now - (WEEKS + 1) * WEEK
    notes = [
        NoteResult(f"0.0.{n}", n // 4, n, 60, "correct", n / 3, n / 7, n / 9, n / 11, "on_time", ())
        for n in range(NOTES)
    ]
    with transaction.atomic():
        term = Term.objects.create(name="Term", starts_on=opens_at.date(), ends_on=(now + WEEK).date())
        teachers = people(Role.TEACHER, range(students, students + 1 + students // 100))
        for number in range(students // CLASS_SIZE):
            classroom = Classroom.objects.create(name=f"Class {number}", term=term)
            classroom.teachers.add(teachers[number // 4])
            members = people(Role.STUDENT, range(number * CLASS_SIZE, (number + 1) * CLASS_SIZE))
            kind = "singing" if number % 2 else "guzheng"
            make_up_work(classroom, members, kind=kind, opens_at=opens_at, weeks=WEEKS, random=random)
            make_up_searches(members, count=SEARCHES_EACH * CLASS_SIZE, days=7 * WEEKS, random=random)
        Take.objects.update(assessment=Assessment("synthetic", "1", 80, None, {}, tuple(notes), 0, (), ()))
    if connection.vendor == "postgresql":
        connection.cursor().execute("VACUUM ANALYZE")  # as its autovacuum would have, over a term


def timed_ms(client: Any, url: str) -> tuple[float, float]:
    """By the clock, and of this process's CPU, which includes SQLite's work and not PostgreSQL's."""
    from django.db import connection

    connection.close()  # SQLite forgets the pages that it has read.
    start_s, cpu_s = time.perf_counter(), time.process_time()
    assert client.get(url).status_code == 200
    return 1000 * (time.perf_counter() - start_s), 1000 * (time.process_time() - cpu_s)


def main(students: int) -> None:
    from mused.startup import prepare

    prepare()
    from django.db import connection
    from django.test import Client

    from apps.accounts.models import Role, User
    from apps.exercises.models import Take, Work

    if not User.objects.exists():
        fill_school(students)
    client = Client(SERVER_NAME="localhost")
    head = User.objects.get_or_create(username="head", role=Role.ADMINISTRATOR)[0]
    client.force_login(head, "django.contrib.auth.backends.ModelBackend")
    client.get("/api/session")  # loads the routes, as a server does when it starts
    counts = User.objects.filter(role=Role.STUDENT).count(), Take.objects.count(), Work.objects.count()
    print("{}: {} students, {} takes, {} handed in".format(connection.vendor, *counts))
    print(f"{'ms':26}  first median  worst    CPU")
    for url in ("dashboard", "indicators?kind=guzheng", "choices", "dashboard?classroom=1"):
        clock, cpu = zip(*(timed_ms(client, f"/api/cohorts/{url}") for _ in range(RUNS)), strict=True)
        figures = clock[0], statistics.median(clock), max(clock), statistics.median(cpu)
        print(f"{url:26}" + "".join(f"{figure:7.0f}" for figure in figures))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=5000)
    parser.add_argument("--database", default="", help="A scratch database's URL. It is filled if it has no users.")
    parser.add_argument("--folder", help="A scratch data folder to keep, so that the next run need not fill it.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(MUSED_DATA=arguments.folder or folder, DATABASE_URL=arguments.database, REDIS_URL="")
        main(arguments.students)
