import csv
import io
from datetime import UTC, datetime, timedelta
from importlib import import_module
from random import Random

import openpyxl
import pytest
from django.apps import apps
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.accounts.models import User
from apps.accounts.services import set_time_zone
from apps.classrooms.models import Classroom, Term
from apps.exercises.gradebook import average, gradebook_of
from apps.exercises.kinds import KINDS
from apps.exercises.models import Take, Work
from apps.humming.models import Search
from apps.recordings.models import Recording
from apps.recordings.services import queue_audio
from mused.demo.department import make_up_searches, make_up_work, people
from tests.apps.school import classroom_of, practise, submit, uploaded
from tests.apps.steps import refusal, run_jobs


def ago(days):
    return timezone.now() - timedelta(days)


def dashboard(client, **filters):
    return client.get("/api/cohorts/dashboard", filters).json()


def parts(found, by):
    return {part["name"]: part["tally"] for part in found["parts"][by]}


def set_work(classroom, due_days_ago=1, kind="singing", **terms):
    return classroom.assignments.create(kind=kind, opens_at=ago(400), due_at=ago(due_days_ago), **terms)


def take_of(user, assignment, at=None, seconds=60, **fields):
    at = at or assignment.due_at - timedelta(hours=1)
    return assignment.takes.create(student=user, answer={}, answering_s=seconds, created_at=at, **fields)


def hand_in(user, assignment, score=80, at=None, indicators=None, **marking):
    at = at or assignment.due_at - timedelta(hours=1)
    take = take_of(user, assignment, at, submitted_at=at, auto_score=score, indicators=indicators or {})
    fields = {"take": take, "handed_in_at": at, "stage": "to_mark"} | marking
    Work.objects.update_or_create(assignment=assignment, student=user, defaults=fields)


def search(user, at):
    make_up_searches([user], count=1, days=0, random=Random(0))
    Search.objects.filter(created_at__gt=ago(0.001)).update(created_at=at)


def untidy_school(teacher, random):
    """Every kind of cell, for students who are in two classes, have left, or are only invited."""
    students = people("student", range(9))
    classes = [classroom_of(teacher, name=name) for name in "AB"]
    for classroom, members in zip(classes, (students[:6], students[3:]), strict=True):
        standings = ["archived", "active", "active", "active", "active", "invited"]
        seats = [
            classroom.enrolments.create(student=s, standing=how) for s, how in zip(members, standings, strict=True)
        ]
        group = classroom.groups.create(name="High")
        group.members.set(seats[:3])
        for audience in ({}, {}, {}, {"group": group}, {"student": members[2]}, {"blind": True}):
            assignment = set_work(
                classroom, random.choice([-3, 2, 9]), random.choice(["singing", "rubric"]), **audience
            )
            for student in random.sample(members, 4):
                if random.random() < 0.25:
                    stage, mark = random.choice([("open", None), ("marked", 0), ("again", None)])
                    assignment.work.create(student=student, stage=stage, mark=mark)
                    continue
                for _ in range(random.randint(1, 2)):
                    at = assignment.due_at + random.choice([-1, 0, 1]) * timedelta(microseconds=1)
                    score, mark = random.choice([None, 80.25, 59.95, 100]), random.choice([None, None, 0, 72.35])
                    hand_in(student, assignment, score, at, mark=mark, stage=random.choice(["to_mark", "again"]))
    return classes


def figures_of(rows):
    cells = [cell for row in rows for cell in row.cells if cell]
    return {
        "students": len({row.id for row in rows}),
        "done": sum(cell.status not in ("pending", "missing") for cell in cells),
        "late": sum(cell.late for cell in cells),
        "missing": sum(row.missing for row in rows),
        "average": average(cells),
    }


@pytest.mark.parametrize("seed", range(2))
def test_every_level_agrees_with_the_gradebook(teacher, seed):
    classes = untidy_school(teacher, Random(seed))
    for past in (False, True):
        books = {each: gradebook_of(each, past=past).students for each in classes}
        everyone = [row for rows in books.values() for row in rows]
        school = dashboard(teacher, past=past)
        assert figures_of(everyone).items() <= school["tally"].items()
        assert parts(school, "teacher") == {"teacher": school["tally"]}
        grades = [cell.grade for row in everyone for cell in row.cells if cell and cell.grade is not None]
        bands = [min(grade // 10, 9) for grade in grades]
        assert [band["grades"] for band in school["bands"]] == [bands.count(band) for band in range(10)]
        for kind, tally in parts(school, "kind").items():
            assert dashboard(teacher, past=past, kind=kind)["tally"] == tally
        for classroom, rows in books.items():
            found = dashboard(teacher, past=past, classroom=classroom.pk)
            assert figures_of(rows).items() <= found["tally"].items()
            assert found["tally"] == parts(school, "classroom")[classroom.name]
            assert len(found["parts"]["student"]) == len(rows)
            for row in rows:
                assert figures_of([row]).items() <= parts(found, "student")[row.name].items()


def test_a_teacher_sees_their_own_classes_and_an_administrator_all(
    teacher, other_teacher, administrator, classroom, student, log_in
):
    outsider = log_in("outsider", "student")
    theirs = classroom_of(other_teacher, student, outsider, name="Band")
    hand_in(student.user, set_work(theirs), 40)
    assert [list(parts(dashboard(each), "classroom")) for each in (teacher, administrator)] == [
        ["Choir"],
        ["Band", "Choir"],
    ]
    assert dashboard(teacher, student=student.user.pk)["tally"]["takes"] == 0
    assert dashboard(teacher, teacher=other_teacher.user.pk)["tally"]["students"] == 0
    assert dashboard(administrator, teacher=other_teacher.user.pk)["tally"]["average"] == 40
    for filters in ({"classroom": theirs.pk}, {"student": outsider.user.pk}):
        assert teacher.get("/api/cohorts/dashboard", filters).status_code == 404
    assert refusal(teacher.get("/api/cohorts/dashboard", {"kind": "yodel"}))[0] == 400
    choices = [each.get("/api/cohorts/choices").json() for each in (teacher, administrator)]
    assert [[each["teaching"] for each in one["classroom"]] for one in choices] == [[True], [False, False]]
    assert [one["kind"] for one in choices] == [[], ["singing"]]


def test_blind_tests_change_nothing_and_practice_only_its_time(teacher, classroom, student):
    assignment = set_work(classroom)

    def everything():
        paths = ("dashboard", "indicators", "choices")
        return [teacher.get(f"/api/cohorts/{path}", {"kind": "singing"}).json() for path in paths]

    practice = take_of(student.user, assignment, seconds=45)
    before = everything()
    assert [before[0]["tally"][name] for name in ("practice_s", "taking_part", "average")] == [45, 1, None]
    Take.objects.filter(pk=practice.pk).update(auto_score=12, indicators={"pitch": 0.12})
    for kind in ("singing", "guzheng"):
        test = set_work(classroom, kind=kind, blind=True, student=student.user)
        hand_in(student.user, test, indicators={"pitch": 1}, mark=5)
        set_work(classroom, kind=kind, blind=True, student=student.user)
    assert everything() == before


def test_practice_time_is_the_progress_pages_and_is_never_stale(teacher, classroom, student, assignment):
    practise(student, assignment)
    submit(student, assignment)
    take_of(student.user, classroom.assignments.get(), timezone.now(), from_teacher=True)
    unconverted = Recording.objects.get(pk=uploaded(student))
    unconverted.playable, unconverted.duration_s = "", None
    unconverted.save()
    queue_audio(unconverted)
    student.post("/api/takes", {"assignment": assignment["id"], "recording": unconverted.pk})
    assert [dashboard(teacher)["tally"][name] for name in ("takes", "practice_s")] == [3, 14]

    run_jobs()
    unconverted.refresh_from_db()
    seconds = pytest.approx(14 + unconverted.duration_s, abs=0.06)
    assert dashboard(teacher)["tally"]["practice_s"] == seconds != 14
    assert student.get("/api/progress").json()["recorded_s"] == seconds


def test_the_migration_gives_older_takes_their_lengths(classroom, student):
    assignment = set_work(classroom)
    assignment.takes.create(student=student.user, recording=Recording.objects.create(owner=student.user, duration_s=9))
    take_of(student.user, assignment)
    import_module("apps.exercises.migrations.0004_takes_for_statistics").copy_durations(apps, None)
    assert set(Take.objects.values_list("recorded_s", "answering_s")) == {(9, None), (None, 60)}


def test_weeks_turn_at_the_schools_midnight_across_a_change_of_clocks(teacher, classroom, student, classmate):
    set_time_zone("America/New_York")
    Classroom.objects.update(archived=True)
    assignment = set_work(classroom)
    for user, moment in (
        (student.user, (3, 4, 59, 59, 999_000)),  # Sunday's last instant, in winter time
        (student.user, (3, 5, 0)),
        (student.user, (10, 3, 59)),
        (classmate.user, (10, 3, 59)),
        (student.user, (17, 4, 0)),  # Monday's first, in summer time
    ):
        take_of(user, assignment, datetime(2025, 3, *moment, tzinfo=UTC))
    weeks = [(w["starts_on"], w["practising"], w["takes"], w["practice_s"]) for w in dashboard(teacher)["weeks"]]
    assert weeks == [
        ("2025-02-24", 1, 1, 60),
        ("2025-03-03", 2, 3, 180),
        ("2025-03-10", 0, 0, 0),
        ("2025-03-17", 1, 1, 60),
    ]


def test_a_search_counts_once_and_in_its_term(teacher, student, classmate):
    old = Term.objects.create(name="Old", starts_on=ago(90), ends_on=ago(31))
    new = Term.objects.create(name="New", starts_on=ago(30), ends_on=ago(-30))
    for name, term in (("A", old), ("B", new), ("C", new)):
        Classroom.objects.filter(pk=classroom_of(teacher, student, classmate, name=name).pk).update(term=term)
    for client, days in ((student, 200), (student, 40), (student, 3), (student, 2), (classmate, 2), (teacher, 2)):
        search(client.user, ago(days))
    found = dashboard(teacher)
    uses = {name: (tally["searches"], tally["searchers"]) for name, tally in parts(found, "term").items()}
    assert uses == {"New": (3, 2), "Old": (1, 1)}
    assert found["tally"]["searches"] == sum(week["searches"] for week in found["weeks"]) == 4
    assert dashboard(teacher, term=old.pk)["tally"] == parts(found, "term")["Old"]


def test_indicators_are_of_one_kind_and_of_the_takes_that_count(teacher, classroom, student, classmate):
    sung, played = set_work(classroom), set_work(classroom, kind="guzheng")
    monday = datetime(2025, 3, 3, 12, tzinfo=UTC)
    hand_in(student.user, sung, at=monday, indicators={"rhythm": 0})
    hand_in(student.user, sung, at=monday, indicators={"rhythm": 0.5, "pitch": 1})
    hand_in(classmate.user, sung, at=monday, indicators={"rhythm": 0.7})
    hand_in(student.user, set_work(classroom), at=monday + timedelta(14), indicators={"rhythm": 0.9})
    seen = KINDS["guzheng"].watched[0]
    hand_in(student.user, played, at=monday, indicators={"rhythm": 0.1}, watched={seen: 0.25})

    def trends(kind):
        found = teacher.get("/api/cohorts/indicators", {"kind": kind}).json()["trends"]
        return {(each["name"], each["watched"]): (each["shares"], each["counts"]) for each in found}

    assert trends("singing") == {
        ("rhythm", False): ([0.6, None, 0.9], [2, 0, 1]),
        ("pitch", False): ([1, None, None], [1, 0, 0]),
    }
    assert trends("guzheng") == {("rhythm", False): ([0.1], [1]), (seen, True): ([0.25], [1])}
    assert trends("rubric") == {}
    exported = teacher.get("/api/cohorts/indicators/file/csv", {"kind": "singing"}).content.decode()
    assert "rhythm,0,2025-03-03,60.0,2" in exported
    named = teacher.get("/api/cohorts/indicators/file/csv", {"kind": "singing", "names": ["rhythm:节奏", "odd"]})
    assert named.content.decode() == exported.replace("rhythm", "节奏")


def test_those_falling_behind_are_listed_with_their_reasons(teacher):
    classroom = classroom_of(teacher)
    assignments = [set_work(classroom, days) for days in (40, 30, 20, 2)]
    histories = {
        "fine": (80, 80, 66, 65),
        "forgot-once": (80, None, 80, 80),
        "low": (50, 60, 60, 60),
        "falling": (90, 90, 75, 75),
        "stopped": (80, 80, 80, None),
        "gone": (30, None, None, None),
        "left": (None, None, None, None),
    }
    for name, scores in histories.items():
        user = User.objects.create(username=name)
        classroom.enrolments.create(student=user, standing="archived" if name == "left" else "active")
        for assignment, score in zip(assignments, scores, strict=True):
            if score:
                hand_in(user, assignment, score)
    names = ("missing", "low_average", "fall", "idle_days")
    behind = dashboard(teacher, past=True)["behind"]
    assert [(each["username"], {name: each[name] for name in names if each[name]}) for each in behind] == [
        ("gone", {"missing": 3, "idle_days": 14}),
        ("stopped", {"idle_days": 14}),
        ("low", {"low_average": 57.5}),
        ("falling", {"fall": {"before": 90, "lately": 75}}),
    ]
    Classroom.objects.update(term=Term.objects.create(name="Over", starts_on=ago(90), ends_on=ago(2)))
    assert dashboard(teacher)["behind"] == []


def test_every_table_is_exported_and_names_stay_text(teacher, classroom, student, classmate):
    User.objects.filter(pk=student.user.pk).update(name="=1+1")
    hand_in(classmate.user, set_work(classroom), 75)
    set_work(classroom)

    def table(name, suffix="csv", **query):
        query |= {"table": name, "classroom": classroom.pk}
        data = teacher.get(f"/api/cohorts/dashboard/file/{suffix}", query).content
        if suffix == "xlsx":
            return list(openpyxl.load_workbook(io.BytesIO(data)).active.values)
        return list(csv.reader(io.StringIO(data.decode("utf-8-sig"))))

    assert table("classroom", "xlsx")[1] == ("Choir", None, 2, 2, 1, 1, 1, 1, 0, 3, 25, 75, 0, 0)
    assert table("behind")[1][:4] == ["student", "'=1+1", "Choir", "2"]
    assert table("bands", language="zh")[::8] == [["分数下限", "分数上限", "成绩份数"], ["70", "79.9", "1"]]
    assert table("kind", names="singing:Sung")[1][0] == "Sung"
    for name in ("term", "teacher", "kind", "student", "weeks"):
        assert len({len(row) for row in table(name)}) == 1


def test_only_students_with_work_to_do_are_expected_to_take_part(teacher, classroom, student):
    classroom.assignments.create(kind="singing", opens_at=ago(-2))
    set_work(classroom, student=student.user)
    assert [dashboard(teacher)["tally"][name] for name in ("students", "assigned", "taking_part")] == [2, 1, 0]


def test_a_school_with_nothing_yet_has_an_empty_dashboard(teacher):
    found = dashboard(teacher)
    assert (found["tally"]["students"], found["tally"]["completion"], found["weeks"]) == (0, None, [])
    assert teacher.get("/api/cohorts/indicators", {"kind": "guzheng"}).json() == {"weeks": [], "trends": []}


def test_more_classes_cost_no_more_queries(teacher):
    counts = []
    for first in (0, 10):
        for number in range(first, first + 1 + first // 5):
            students = people("student", range(3 * number, 3 * number + 3))
            make_up_work(classroom_of(teacher), students, kind="singing", opens_at=ago(30), weeks=3, random=Random(0))
        set_work(Classroom.objects.last()), set_work(Classroom.objects.last())
        with CaptureQueriesContext(connection) as queries:
            dashboard(teacher)
        counts.append(len(queries))
    assert counts[0] == counts[1]
