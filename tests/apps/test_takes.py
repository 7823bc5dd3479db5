from datetime import UTC, datetime, timedelta

import pytest
from django.http import Http404
from django.utils import timezone

from apps.exercises.models import Assignment, Take, Work
from apps.exercises.services import takes
from tests.apps.school import assign, practise, standing, submit, sung, uploaded
from tests.apps.steps import refusal, run_jobs, stored_files

YESTERDAY = timezone.now() - timedelta(days=1)


def work_url(student, assignment):
    return f"/api/work/{standing(student, assignment)['work']['id']}"


def mark(teacher, url, **marking):
    return teacher.put(f"{url}/mark", {"take": teacher.get(url).json()["take"], **marking})


def test_wrong_note_is_found_in_a_take_sung_in_another_key(student, assignment):
    assessment = practise(student, assignment, sung(wrong_note=6))["assessment"]
    assert [(note["id"], note["verdict"]) for note in assessment["notes"] if note["verdict"] != "correct"] == [
        ("0.0.6", "wrong_pitch")
    ]
    assert assessment["practise_bars"][0] == 4


def test_practice_is_private_until_it_is_submitted(student, classmate, teacher, administrator, assignment):
    take = practise(student, assignment)

    def hearers():
        people = {"classmate": classmate, "teacher": teacher, "administrator": administrator}
        return [name for name, client in people.items() if client.get(take["recording"]["url"]).status_code == 200]

    assert hearers() == []
    student.post(f"/api/takes/{take['id']}/submit")
    assert hearers() == ["teacher"]


def test_retries_make_one_take_one_attempt_and_one_inbox_item(student, teacher, assignment):
    form = {"assignment": assignment["id"], "recording": uploaded(student)}
    [take] = {student.post("/api/takes", form).json()["id"] for _ in range(2)}
    assert [student.post(f"/api/takes/{take}/submit").status_code for _ in range(2)] == [200, 200]
    assert standing(student, assignment)["attempts"] == teacher.get("/api/inbox").json()["count"] == 1


def test_only_practice_can_be_deleted(student, assignment):
    assert student.delete(f"/api/takes/{practise(student, assignment)['id']}").status_code == 204
    assert stored_files() == []
    assert refusal(student.delete(f"/api/takes/{submit(student, assignment).json()['id']}")) == (409, "take_submitted")


def test_play_it_again_opens_one_attempt_past_the_limit_and_is_not_late(teacher, classroom, student):
    assignment = assign(teacher, classroom, max_attempts=1, accepts_late=False).json()
    submit(student, assignment)
    assert refusal(submit(student, assignment)) == (409, "no_attempts_left")

    Assignment.objects.update(due_at=timezone.now())
    teacher.put(f"{work_url(student, assignment)}/again", {"again": True})
    assert submit(student, assignment).status_code == 200
    assert refusal(submit(student, assignment)) == (409, "too_late")
    assert not standing(student, assignment)["work"]["late"]


@pytest.mark.parametrize(("handed_in", "late"), [((7, 59), False), ((8, 1), True)])
def test_lateness_is_judged_by_the_instant(teacher, classroom, student, handed_in, late):
    assignment = assign(teacher, classroom, opens_at="2020-01-01T00:00Z", due_at="2020-03-02T16:00+08:00").json()
    submit(student, assignment)
    Work.objects.update(handed_in_at=datetime(2020, 3, 2, *handed_in, tzinfo=UTC))
    assert standing(student, assignment)["work"]["late"] is late


def test_student_who_left_keeps_their_work_but_submits_no_more(classroom, student, assignment):
    take = practise(student, assignment)
    classroom.enrolments.update(standing="archived")
    assert standing(student, assignment)["obstacle"]["code"] == "assignment_closed"
    assert student.post(f"/api/takes/{take['id']}/submit").status_code == 409


def test_teachers_mark_stands_through_a_new_take_and_every_change_is_logged(teacher, student, assignment):
    first = submit(student, assignment).json()
    url = work_url(student, assignment)
    assert mark(teacher, url, rubric_points=[3, 4]).json()["mark"] == 70
    assert mark(teacher, url, rubric_points=[3, 4], mark=0).json()["stage"] == "marked"
    assert refusal(mark(teacher, url, rubric_points=[7, 4])) == (400, "rubric_points_invalid")

    submit(student, assignment)
    work = student.get(url).json()
    assert (work["mark"], work["stage"]) == (0, "to_mark")
    assert refusal(teacher.put(f"{url}/mark", {"take": first["id"], "mark": 50})) == (409, "take_changed")
    changes = [(entry["details"]["before"], entry["details"]["after"]) for entry in teacher.get(f"{url}/log").json()]
    assert changes == [(70, 0), (None, 70)]


def test_comment_and_reply_each_reach_the_other_inbox(teacher, student, assignment):
    submit(student, assignment)
    url = work_url(student, assignment)
    teacher.post(f"{url}/comments", {"text": "Breathe here.", "bar": 4})
    comments = student.post(f"{url}/comments", {"text": "I will."}).json()["comments"]
    assert [(comment["author"]["username"], comment["bar"]) for comment in comments] == [
        ("teacher", 4),
        ("student", None),
    ]
    assert [client.get("/api/inbox").json()["results"][0]["news"] for client in (teacher, student)] == ["comment"] * 2
    assert student.post("/api/inbox/read", {"assignment": assignment["id"], "news": "assigned"}).json()["unread"] == 1
    assert student.post("/api/inbox/read", {"assignment": assignment["id"]}).json() == {"unread": 0}


def test_withheld_feedback_is_on_no_route_of_the_students(teacher, student, assignment):
    teacher.put(f"/api/feedback-policies/{student.user.pk}", {"withheld": True})
    submitted = submit(student, assignment, sung(wrong_note=6))
    take, url = submitted.json(), work_url(student, assignment)
    score = teacher.get(url).json()["auto_score"]
    assert 0 < score < 100

    routes = ["/api/takes", f"/api/takes/{take['id']}", "/api/homework", url]
    for body in (submitted.content, *(student.get(route).content for route in routes)):
        assert b"verdict" not in body
        assert f":{score}".encode() + b"," not in body


def test_teacher_hands_in_a_take_and_can_take_a_mismatch_back(teacher, classroom, student):
    assignment = assign(teacher, classroom, opens_at=YESTERDAY - timedelta(1), due_at=YESTERDAY).json()
    form = {"assignment": assignment["id"], "recording": uploaded(teacher), "student": student.user.pk}
    [take] = {teacher.post("/api/takes", form).json()["id"] for _ in range(2)}
    mark(teacher, work_url(student, assignment), mark=80)
    mine = standing(student, assignment)
    assert (mine["work"]["take"], mine["work"]["late"], mine["attempts"]) == (take, False, 0)
    assert student.delete(f"/api/takes/{take}").status_code == 409

    teacher.delete(f"/api/takes/{take}")
    work = standing(student, assignment)["work"]
    assert (work["take"], work["mark"], work["stage"], stored_files()) == (None, None, "open", [])


def test_a_take_that_another_tab_has_just_deleted_is_not_found(student, assignment):
    take = Take.objects.get(pk=practise(student, assignment)["id"])
    student.delete(f"/api/takes/{take.pk}")
    with pytest.raises(Http404):
        takes.submit(take)
    assert not Work.objects.exists()


def test_a_student_cannot_keep_a_submitted_take_from_being_scored(student, assignment):
    take = student.post("/api/takes", {"assignment": assignment["id"], "recording": uploaded(student)}).json()
    student.post(f"/api/takes/{take['id']}/submit")
    student.post(f"/api/jobs/{take['job']['id']}/cancel")
    run_jobs()
    assert standing(student, assignment)["work"]["auto_score"] > 90
