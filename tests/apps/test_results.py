import csv
import io
from datetime import UTC, date, datetime, timedelta

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.accounts.models import User
from apps.accounts.services import set_time_zone
from apps.exercises.models import Assignment, Take, Work
from apps.exercises.services.policies import set_feedback_policy
from tests.apps.school import assign, practise, submit, sung
from tests.apps.steps import refusal


def set_work(classroom, title, *, due_in_days, **terms):
    now = timezone.now()
    times = {"opens_at": now - timedelta(30), "due_at": now + timedelta(due_in_days)}
    return Assignment.objects.create(classroom=classroom, kind="rubric", title=title, **times, **terms)


def give_mark(teacher, student, assignment_id, mark):
    work = teacher.post("/api/work", {"assignment": assignment_id, "student": student.user.pk}).json()
    assert teacher.put(f"/api/work/{work['id']}/mark", {"take": work["take"], "mark": mark}).status_code == 200


def gradebook(teacher, classroom, **query):
    return teacher.get(f"/api/classes/{classroom.pk}/gradebook", query).json()


def outline(row):
    return [cell and (cell["status"], cell["grade"], cell["automatic"], cell["late"]) for cell in row["cells"]]


@pytest.fixture
def term(teacher, student, classmate, classroom, assignment):
    """Both were late with the sung assignment, which scored 71.26, and the classmate has the teacher's mark for it."""
    for client in (student, classmate):
        submit(client, assignment)
    now = timezone.now()
    Assignment.objects.update(opens_at=now - timedelta(9), due_at=now - timedelta(5))
    Take.objects.update(auto_score=71.26)
    give_mark(teacher, classmate, assignment["id"], 0)
    give_mark(teacher, student, set_work(classroom, "Overdue", due_in_days=-2).pk, 90.1)
    altos = classroom.groups.create(name="Altos")
    altos.members.set(classmate.user.enrolments.all())
    set_work(classroom, "Altos", due_in_days=2, group=altos)
    set_work(classroom, "Solo", due_in_days=3, student=student.user)
    return altos


def test_every_cell_says_what_it_is_and_only_grades_are_averaged(teacher, classroom, term):
    book, pending = gradebook(teacher, classroom), ("pending", None, False, False)
    classmate, student = book["students"]
    assert outline(classmate) == [("marked", 0, False, True), ("missing", None, False, False), pending, None]
    assert outline(student) == [("to_mark", 71.3, True, True), ("marked", 90.1, False, False), None, pending]
    assert [(row["average"], row["missing"]) for row in book["students"]] == [(0, 1), (80.7, 0)]
    assert [column["average"] for column in book["assignments"]] == [35.7, 90.1, None, None]


def test_a_group_has_only_its_own_students_assignments_and_averages(teacher, classroom, term):
    book = gradebook(teacher, classroom, group=term.pk)
    assert [row["username"] for row in book["students"]] == ["classmate"]
    assert {each["title"]: each["average"] for each in book["assignments"]} == {
        "Study": 0,
        "Overdue": None,
        "Altos": None,
    }
    assert refusal(teacher.get(f"/api/classes/{classroom.pk}/gradebook?group={term.pk + 1}")) == (404, "not_found")


def test_a_past_student_keeps_their_grades_and_owes_nothing(teacher, classmate, classroom, term):
    classmate.user.enrolments.update(standing="archived")
    assert [row["username"] for row in gradebook(teacher, classroom)["students"]] == ["student"]
    past = gradebook(teacher, classroom, past=True)["students"][-1]
    assert (past["past"], outline(past)) == (True, [("marked", 0, False, True), None, None, None])


def test_exports_hold_the_pages_numbers_and_keep_text_as_text(teacher, student, classroom, term):
    User.objects.filter(pk=student.user.pk).update(username="00110001", name="=1+1")
    url = f"/api/classes/{classroom.pk}/gradebook/file"
    sheet = openpyxl.load_workbook(io.BytesIO(teacher.get(f"{url}/xlsx").content)).active
    _, first, second, averages = sheet.values
    assert first[:9] == ("00110001", "=1+1", "In the class", 80.7, 0, 71.3, 90.1, "Not assigned", "Not due yet")
    assert first[9:11] == ("Automatic score; To mark; Late", "Teacher's mark")
    assert (sheet["B2"].data_type, second[3:7], averages[5:7]) == ("s", (0, 1, 0, "Missing"), (35.7, 90.1))

    teacher.patch("/api/me", {"language": "zh"})
    header, first, *_ = csv.reader(io.StringIO(teacher.get(f"{url}/csv").content.decode("utf-8-sig")))
    assert header[:2] == ["学号", "姓名"]
    assert (first[0], first[1][0] != "=", first[3:8]) == ("00110001", True, ["80.7", "0", "71.3", "90.1", "未布置"])


@pytest.mark.parametrize("route", ["gradebook", "gradebook/file/csv", "students/{student}/progress"])
def test_more_students_and_assignments_need_no_more_queries(teacher, student, classroom, term, route):
    def count():
        with CaptureQueriesContext(connection) as queries:
            url = f"/api/classes/{classroom.pk}/{route.format(student=student.user.pk)}"
            assert teacher.get(url).status_code == 200
        return len(queries)

    before = count()
    for number in range(5):
        newcomer = classroom.enrolments.create(student=User.objects.create(username=f"new{number}")).student
        more = set_work(classroom, "More", due_in_days=-1, group=term if number % 2 else None)
        for each in (newcomer, student.user):
            Work.objects.create(assignment=more, student=each, stage="marked", mark=50)
    assert count() == before


def test_results_are_for_the_classs_own_teachers(student, other_teacher, administrator, teacher, classroom, assignment):
    routes = ("gradebook", "gradebook/file/xlsx", f"students/{student.user.pk}/progress")
    for url in (*(f"classes/{classroom.pk}/{route}" for route in routes), f"assignments/{assignment['id']}/heat-map"):
        clients = (teacher, student, other_teacher, administrator)
        assert [client.get(f"/api/{url}").status_code for client in clients] == [200, 403, 404, 404]
    student.user.enrolments.update(standing="invited")
    for who in (student.user.pk, other_teacher.user.pk, "nobody"):
        assert teacher.get(f"/api/classes/{classroom.pk}/students/{who}/progress").status_code == 404


def test_withheld_feedback_is_in_no_figure_that_the_student_sees(teacher, student, classroom, term):
    shown = student.get("/api/progress").json()
    assert (shown["average"], shown["entries"][0]["indicators"]["pitch"]) == (80.7, 1)
    set_feedback_policy(student.user, withheld=True, actor=None)
    own = student.get("/api/progress").json()
    assert own["average"] == 90.1
    assert [(entry["cell"]["grade"], entry["indicators"]) for entry in own["entries"]] == [
        (None, {}),
        (90.1, {}),
        (None, {}),
    ]
    assert teacher.get(f"/api/classes/{classroom.pk}/students/{student.user.pk}/progress").json() == shown


def test_a_teacher_sees_how_long_practice_lasted_by_the_schools_weeks(teacher, student, classroom, assignment):
    set_time_zone("Asia/Shanghai")
    # The last minute of a Sunday in Shanghai, the first of the Monday, and two weeks on.
    for moment in ((2, 15, 59), (2, 16, 1), (2, 17, 0), (19, 0, 0)):
        take = practise(student, assignment)
        Take.objects.filter(pk=take["id"]).update(created_at=datetime(2025, 3, *moment, tzinfo=UTC))
    progress = teacher.get(f"/api/classes/{classroom.pk}/students/{student.user.pk}/progress").json()
    weeks = [(date.fromisoformat(week["starts_on"]).day, week["recorded_s"]) for week in progress["weeks"]]
    assert (weeks, progress["recorded_s"]) == ([(24, 7), (3, 14), (10, 0), (17, 7)], 28)
    (entry,) = progress["entries"]
    assert (progress["average"], entry["cell"]["status"], entry["indicators"]) == (None, "pending", {})


def test_the_heat_map_counts_each_students_counted_take(teacher, student, classmate, log_in, classroom):
    silent, doubtful = log_in("silent", "student"), log_in("doubtful", "student")
    for client in (silent, doubtful):
        classroom.enrolments.create(student=client.user)
    assignment = assign(teacher, classroom).json()
    submit(student, assignment, sung(wrong_note=2))  # replaced by the next
    submit(student, assignment, sung(wrong_note=6))
    practise(student, assignment, sung(wrong_note=2))
    submit(classmate, assignment)
    submit(silent, assignment, b"not sound")
    take = Take.objects.get(pk=submit(doubtful, assignment, sung(wrong_note=6)).json()["id"])
    for note in take.assessment["notes"][6:8]:
        note["verdict"] = "unsure"
    take.save()

    url = f"/api/assignments/{assignment['id']}/heat-map"
    heat = teacher.get(url).json()
    assert (heat["assessed"], heat["unassessed"]) == (3, 1)
    assert [(bar["wrong"], bar["judged"]) for bar in heat["bars"]] == [(0, 3)] * 3 + [(1, 2)] + [(0, 3)] * 3
    assert heat["bars"][3]["notes"] == [{"id": "0.0.6", "wrong": 1}, {"id": "0.0.7", "wrong": 0}]
    group = classroom.groups.create(name="Altos")
    group.members.set(classmate.user.enrolments.all())
    assert {(bar["wrong"], bar["judged"]) for bar in teacher.get(url, {"group": group.pk}).json()["bars"]} == {(0, 1)}
