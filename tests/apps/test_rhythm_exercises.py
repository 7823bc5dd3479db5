from uuid import uuid4

import numpy as np
import pytest

from apps.exercises.models import FeedbackPolicy
from mused_engine.singing.rhythm.synthetic import Room, perform_in
from tests.apps.school import TUNE, assign, practise
from tests.apps.steps import refusal, run_jobs
from tests.synth import wav_bytes

PATTERN = "P: 2/4\nJ: 60\nQ: X X/ X/ | 0 X | X/ X/ X ||"
TAPS_S = [3 + time_s for time_s in (0, 1, 1.5, 3, 4, 4.5, 5)]


@pytest.fixture
def assignment(teacher, classroom):
    version = teacher.post("/api/pieces", {"jianpu": PATTERN}).json()["versions"][0]["id"]
    return assign(teacher, classroom, kind="rhythm", version=version).json()


def send(student, assignment, **answer):
    return student.post("/api/takes", {"id": str(uuid4()), "assignment": assignment["id"], "answer": answer})


def tapped(student, assignment, **answer):
    take = send(student, assignment, **answer).json()
    run_jobs()
    return student.get(f"/api/takes/{take['id']}").json()["assessment"]


@pytest.mark.parametrize(("delay_s", "remarks"), [(0.2, []), (0.1, ["rhythm_behind"]), (None, [])])
def test_the_devices_delay_is_not_blamed_on_the_student(student, assignment, delay_s, remarks):
    result = tapped(student, assignment, taps_s=TAPS_S, start_s=2.8, delay_s=delay_s, clicked=True)
    assert (result["score"], [remark["code"] for remark in result["remarks"]]) == (100, remarks)


def test_a_recording_made_elsewhere_is_judged_without_a_beat(student, assignment):
    claps = perform_in(Room(), np.delete(TAPS_S, 2), rng=np.random.default_rng(0))
    result = practise(student, assignment, wav_bytes(claps))["assessment"]
    assert [note["id"] for note in result["notes"] if note["verdict"] == "missed"] == ["0.0.2"]
    assert "on_beat" not in result["indicators"]


@pytest.mark.parametrize("kind", ["singing", "conducting"])
def test_a_rhythm_that_has_been_tapped_cannot_become_another_kind(teacher, student, assignment, kind):
    send(student, assignment, taps_s=TAPS_S)
    version = teacher.post("/api/pieces", {"jianpu": TUNE}).json()["versions"][0]["id"]
    changed = teacher.patch(f"/api/assignments/{assignment['id']}", {"kind": kind, "version": version, "options": {}})
    assert refusal(changed) == (409, "assignment_has_recordings")


def test_no_taps_are_a_reason_and_impossible_taps_are_refused(student, assignment):
    assert tapped(student, assignment, taps_s=[])["doubt"]["code"] == "rhythm_too_little"
    assert refusal(send(student, assignment, taps_s=[-1])) == (400, "answer_invalid")


def test_a_late_stroke_shows_among_the_classs_wrong_bars(teacher, student, assignment):
    take = send(student, assignment, taps_s=[*TAPS_S[:5], TAPS_S[5] + 0.13, TAPS_S[6]]).json()
    student.post(f"/api/takes/{take['id']}/submit")
    run_jobs()
    bars = teacher.get(f"/api/assignments/{assignment['id']}/heat-map").json()["bars"]
    assert [bar["wrong"] for bar in bars] == [0, 0, 1]


def test_a_control_student_in_singing_sees_no_result(student, assignment):
    FeedbackPolicy.objects.create(student=student.user, subject="singing", withheld=True)
    assert tapped(student, assignment, taps_s=TAPS_S) is None


def test_a_generated_pattern_can_be_heard_and_set(teacher, classroom):
    pattern = teacher.get("/api/rhythm/pattern?level=7&bars=2&seed=3&language=zh").json()
    piece = teacher.post("/api/pieces", {"jianpu": pattern["jianpu"]}).json()
    made = assign(teacher, classroom, kind="rhythm", version=piece["versions"][0]["id"], options={"task": "echo"})
    assert (piece["title"], made.json()["options"]) == ("三连音 3", {"task": "echo", "by": "any", "click": True})
    assert len(pattern["playback"]["parts"][0]["notes"]) == pattern["jianpu"].count("X")
    assert teacher.get("/api/rhythm/pattern?level=9").status_code == 400


def test_the_form_is_told_that_a_pattern_is_percussion(teacher, assignment):
    (part,) = teacher.get("/api/assignments/parts", {"version": assignment["version"]["id"]}).json()["parts"]
    assert part["instrument"] == "percussion"
