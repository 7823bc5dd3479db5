import msgspec
import numpy as np
import pytest

from apps.classrooms.services.admission import archive_students
from apps.exercises.models import Assignment
from apps.singing.conducting.kinds import plan_for
from mused_engine.singing.conducting.synthetic import conduct
from tests.apps.steps import refusal, run_jobs

DUET = 'P: 3/4\nJ: 120\nQ1"High": 0 0 0 | 0 0 0 | 3 4 5&yc | 1 - - ||\nQ2"Low": 1 2 3 | 1 2 3 | 1 2 3&yc | 1 - - ||'


@pytest.fixture
def version(teacher):
    return teacher.post("/api/pieces", {"jianpu": DUET}).json()["versions"][0]["id"]


@pytest.fixture
def set_work(teacher, classroom, version):
    terms = {"classroom": classroom.pk, "kind": "conducting", "title": "Duet", "version": version}
    return lambda **more: teacher.post("/api/assignments", terms | more)


@pytest.fixture
def next_round(teacher, classroom, version):
    terms = {"version": version, "title": "Sing", "conducting_title": "Conduct"}
    return lambda count, **more: teacher.post(
        f"/api/classes/{classroom.pk}/rounds", terms | {"conductors": count} | more
    )


def beat(student, assignment, **manner):
    gestures = conduct(plan_for(Assignment.objects.get(pk=assignment)), np.random.default_rng(0), **manner)
    take = student.post("/api/takes", {"assignment": assignment, "answer": msgspec.to_builtins(gestures)}).json()
    run_jobs()
    return student.post(f"/api/takes/{take['id']}/submit").json()


def roles(rotation):
    return {
        row["username"]: "".join(turn["role"][0] if turn else "-" for turn in row["turns"])
        for row in rotation["students"]
    }


def test_a_take_is_scored_into_the_gradebook_with_its_fault_named(teacher, student, classroom, set_work):
    assignment = set_work().json()["id"]
    assert student.get(f"/api/assignments/{assignment}/beats").json()["entries"] == [{"beat": 6, "parts": [0]}]
    found = beat(student, assignment, uncued=[0])["assessment"]
    assert [remark["message"] for remark in found["remarks"]] == ["Bar 3: High came in with no cue."]
    assert [point["held"] for point in found["tempo_curve"]].index(True) == 8
    rows = teacher.get(f"/api/classes/{classroom.pk}/gradebook").json()["students"]
    assert rows[1]["average"] == found["score"] == pytest.approx(79, abs=1)


def test_a_control_student_conducts_but_sees_no_result(teacher, student, set_work):
    teacher.put(f"/api/feedback-policies/{student.user.pk}", {"withheld": True, "subjects": ["singing"]})
    take = beat(student, set_work().json()["id"])
    assert (take["assessment"], take["auto_score"]) == (None, None)
    assert teacher.get(f"/api/takes/{take['id']}").json()["auto_score"] > 95


def test_a_passage_may_leave_the_top_part_silent_but_must_show_a_tempo(student, set_work):
    assignment = set_work(last_bar=2).json()
    assert assignment["part"] == 1
    assert refusal(set_work(last_bar=1)) == (400, "conducting_passage_length")
    sent = student.post("/api/takes", {"assignment": assignment["id"], "answer": {"beats_s": [-1]}})
    assert refusal(sent) == (400, "answer_invalid")


def test_rounds_give_everyone_both_roles_as_the_class_changes(teacher, classroom, student, log_in, next_round):
    third, newcomer = (log_in(name, "student").user for name in ("third", "newcomer"))
    classroom.enrolments.create(student=third)
    next_round(1)
    assert [each["kind"] for each in student.get("/api/homework").json()["results"]] == ["conducting"]
    classroom.enrolments.create(student=newcomer)
    next_round(1)
    archive_students(classroom, [third.pk])
    for _ in range(3):
        rotation = next_round(1).json()
    assert roles(rotation) == {"student": "csscs", "classmate": "scssc", "newcomer": "-scss"}
    assert rotation["students"][0]["username"] == "newcomer"


def test_a_round_is_made_whole_or_not_at_all(classroom, next_round):
    assert refusal(next_round(2)) == (400, "round_needs_singers")
    assert refusal(next_round(1, last_bar=2, part=0)) == (400, "passage_empty")
    assert not classroom.groups.exists()
    assert not classroom.assignments.exists()
    next_round(1, by_voice=True)
    assert sorted(classroom.assignments.values_list("kind", flat=True)) == ["choir", "conducting"]


def test_a_round_can_be_taken_back_until_work_is_handed_in(teacher, student, classroom, next_round):
    url = f"/api/classes/{classroom.pk}/rounds"
    beat(student, next_round(1).json()["rounds"][0]["conducting"])
    next_round(1)
    assert refusal(teacher.delete(f"{url}/1")) == (409, "round_has_work")
    assert teacher.delete(f"{url}/2").status_code == 204
    assert sorted(classroom.groups.values_list("name", flat=True)) == ["1 · Conduct", "1 · Sing"]
    assert roles(teacher.get(url).json()) == {"classmate": "s", "student": "c"}
