from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from apps.jobs.models import Job
from apps.recordings.models import Recording
from tests.apps.school import TUNE, assign, classroom_of, practise, standing, submit, uploaded
from tests.apps.steps import refusal, run_jobs, stored_files


def homework(client):
    return [each["title"] for each in client.get("/api/homework").json()["results"]]


def news(client):
    return [item["news"] for item in client.get("/api/inbox").json()["results"]]


def test_work_reaches_its_audience_and_nobody_else(teacher, classroom, student, classmate):
    group = classroom.groups.create(name="Altos")
    group.members.add(classroom.enrolments.get(student=student.user))
    assign(teacher, classroom, title="all")
    assign(teacher, classroom, title="altos", group=group.pk)
    assign(teacher, classroom, title="solo", student=classmate.user.pk)
    assign(teacher, classroom, title="later", opens_at=timezone.now() + timedelta(days=1))
    assert (sorted(homework(student)), sorted(homework(classmate))) == (["all", "altos"], ["all", "solo"])
    assert news(student) == ["assigned"] * 2


def test_invited_student_has_no_homework(assignment, classroom, student):
    classroom.enrolments.update(standing="invited")
    assert (homework(student), news(student)) == ([], [])


def test_private_piece_is_shown_to_the_class_only_as_the_version_that_was_set(teacher, student, assignment):
    version = assignment["version"]
    edited = teacher.post(f"/api/pieces/{version['piece']}/versions", {"jianpu": "Q: 5 5 5 5 |", "based_on": 1}).json()
    assert student.get(f"/api/versions/{version['id']}/file/jps").content.decode() == TUNE
    assert student.get(f"/api/versions/{edited['versions'][0]['id']}/sheet").status_code == 404
    assert refusal(teacher.delete(f"/api/pieces/{version['piece']}")) == (409, "piece_in_use")


@pytest.mark.parametrize(
    ("terms", "code"),
    [
        ({"version": None}, "assignment_needs_piece"),
        ({"first_bar": 3, "last_bar": 99}, "bars_out_of_range"),
        ({"part": 1}, "part_out_of_range"),
        ({"options": {"tolerance_cents": 5000}}, "options_invalid"),
        ({"due_at": "2001-01-01T00:00Z"}, "due_before_open"),
    ],
)
def test_assignment_that_cannot_be_done_is_refused(teacher, classroom, terms, code):
    assert refusal(assign(teacher, classroom, **terms)) == (400, code)


def test_teacher_cannot_attach_or_address_what_is_not_theirs(teacher, other_teacher, classroom, student):
    private = other_teacher.post("/api/pieces", {"jianpu": TUNE}).json()["versions"][0]["id"]
    for terms in ({"version": private}, {"model_recording": uploaded(student)}):
        assert refusal(assign(teacher, classroom, **terms)) == (404, "attachment_not_found")
    assert refusal(assign(other_teacher, classroom)) == (404, "attachment_not_found")
    assert refusal(assign(teacher, classroom, student=other_teacher.user.pk)) == (400, "audience_not_in_class")


def test_only_the_chosen_bars_are_asked_for(teacher, classroom, student):
    assignment = assign(teacher, classroom, first_bar=2, last_bar=3).json()
    notes = student.get(f"/api/assignments/{assignment['id']}/passage").json()["notes"]
    assert [(note["bar"], note["pitch"]) for note in notes] == [(2, 67), (2, 64), (3, 65), (3, 62)]


def test_music_may_change_under_practice_but_not_under_submitted_work(teacher, student, assignment):
    url, take = f"/api/assignments/{assignment['id']}", practise(student, assignment)
    teacher.patch(url, {"last_bar": 6})
    run_jobs()
    assert len(student.get(f"/api/takes/{take['id']}").json()["assessment"]["notes"]) == 12

    submit(student, assignment)
    assert refusal(teacher.patch(url, {"last_bar": 7})) == (409, "assignment_has_work")
    assert teacher.patch(url, {"last_bar": 6, "title": "Renamed"}).json()["title"] == "Renamed"


def test_copy_carries_the_model_recording_to_the_other_class(teacher, classroom, log_in):
    newcomer = log_in("newcomer", "student")
    other = classroom_of(teacher, newcomer, name="Second choir")
    original = assign(teacher, classroom, model_recording=uploaded(teacher)).json()
    assert newcomer.get(original["model_recording"]["url"]).status_code == 404

    copy = teacher.post(f"/api/assignments/{original['id']}/copy", {"classroom": other.pk}).json()
    assert standing(newcomer, copy)["rubric"] == original["rubric"]
    assert newcomer.get(original["model_recording"]["url"]).status_code == 200


def test_deleting_submitted_work_must_be_meant(teacher, student, assignment):
    submit(student, assignment)
    url = f"/api/assignments/{assignment['id']}"
    assert refusal(teacher.delete(url)) == (409, "deletion_loses_work")
    assert (teacher.delete(f"{url}?with_work=true").status_code, stored_files()) == (204, [])


def test_more_submitted_homework_needs_no_more_queries_to_list(teacher, student, classroom):
    def count():
        submit(student, assign(teacher, classroom).json())
        with CaptureQueriesContext(connection) as queries:
            homework(student)
        return len(queries)

    assert count() == count()


def test_deleting_an_assignment_takes_all_its_takes_recordings_and_jobs_together(teacher, student, classroom):
    def count(takes):
        assignment = classroom.assignments.create(title="Old")
        for _ in range(takes):
            job, copying = (Job.objects.create(lane="quick", priority=0, state="done") for _ in range(2))
            recording = Recording.objects.create(owner=student.user, job=copying)
            assignment.takes.create(student=student.user, recording=recording, job=job)
        jobs = Job.objects.count()
        with CaptureQueriesContext(connection) as queries:
            assert teacher.delete(f"/api/assignments/{assignment.pk}").status_code == 204
        assert (Recording.objects.count(), jobs - Job.objects.count()) == (0, 2 * takes)
        return len(queries)

    assert count(6) - count(1) == 5, "Only the look-up of each recording's files is repeated."


def test_the_form_is_told_how_strict_each_kind_is_by_default(teacher):
    version = teacher.post("/api/pieces", {"jianpu": "B: Steps\nP: 2/4\nQ: 1 2 | 3 - ||"}).json()["versions"][0]["id"]
    usual = teacher.get("/api/assignments/parts", {"version": version}).json()["usual_tolerances_cents"]
    assert usual == {"singing": 60, "choir": 60, "guzheng": 50}


def test_every_line_on_offer_can_be_set(teacher, other_teacher, classroom):
    duet = "B: Duet\nP: 2/4\nQ: [1 3] [2 4] | [3 5] - ||\nC: la la la"
    version = teacher.post("/api/pieces", {"jianpu": duet}).json()["versions"][0]["id"]
    [part] = teacher.get("/api/assignments/parts", {"version": version}).json()["parts"]
    assert (part["sung_lines"], part["has_tune"]) == (2, True)
    assert [assign(teacher, classroom, version=version, line=line).status_code for line in range(3)] == [201, 201, 400]
    assert other_teacher.get("/api/assignments/parts", {"version": version}).status_code == 404


def test_an_archived_class_takes_no_new_work(teacher, classroom, assignment):
    teacher.patch(f"/api/classes/{classroom.pk}", {"archived": True})
    assert refusal(assign(teacher, classroom)) == (409, "class_archived")
    copied = teacher.post(f"/api/assignments/{assignment['id']}/copy", {"classroom": classroom.pk})
    assert refusal(copied) == (409, "class_archived")


@pytest.mark.parametrize("number", ["nan", "inf"])
def test_a_number_that_is_none_is_refused(teacher, classroom, student, assignment, number):
    take = submit(student, assignment).json()["id"]
    work = f"/api/work/{student.user.work.get().pk}"
    answers = [
        assign(teacher, classroom, speed=number),
        assign(teacher, classroom, rubric=[{"name": "Tone", "points": number}]),
        teacher.put(f"{work}/mark", {"take": take, "mark": number}),
        teacher.put(f"{work}/mark", {"take": take, "rubric_points": [number, 1]}),
        student.post(f"{work}/comments", {"text": "Here", "time_s": number}),
    ]
    assert [answer.status_code for answer in answers] == [400] * 5
