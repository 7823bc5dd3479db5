"""The kinds that are tapped or dealt a part, as a study's tests."""

from uuid import uuid4

import pytest

from tests.apps.school import submit
from tests.apps.steps import run_jobs
from tests.apps.study_steps import Trial
from tests.apps.test_choir import DUET, place, sung

EVEN_S = [1 + 0.5 * beat for beat in range(10)]
PIECE = "P: 4/4\nJ: 120\nQ: 1 2 3 4 | 5 4 3 2 ||"


def ended(trial, student, hand_in):
    for phase in ("pre_test", "post_test"):
        hand_in(trial.reach(phase).participation(student)[phase])
        run_jobs()
    (line,) = [line for arm in trial.reach("ended").get("/report")["arms"] for line in arm["lines"]]
    return line["pre"], line["post"]


@pytest.mark.parametrize(
    ("kind", "indicator", "answer"),
    [("rhythm", "steady_tempo", {"taps_s": EVEN_S[:8]}), ("conducting", "steady_beat", {"beats_s": EVEN_S})],
)
def test_taps_can_be_a_studys_outcome(teacher, classroom, student, classmate, kind, indicator, answer):
    version = teacher.post("/api/pieces", {"jianpu": PIECE}).json()["versions"][0]["id"]
    terms = {"outcome": "indicator", "indicator": indicator, "test": {"kind": kind, "version": version}}

    def tap(test):
        take = student.post("/api/takes", {"id": str(uuid4()), "assignment": test, "answer": answer}).json()
        student.post(f"/api/takes/{take['id']}/submit")

    assert ended(Trial(teacher, classroom, **terms).join(student, classmate), student, tap) == (100, 100)


def test_a_choir_test_judges_each_singer_on_their_own_part(teacher, classroom, student, classmate):
    version = teacher.post("/api/pieces", {"jianpu": DUET}).json()["versions"][0]["id"]
    place(teacher, classroom, (student, "alto"))
    terms = {"outcome": "indicator", "indicator": "pitch", "test": {"kind": "choir", "version": version}}
    trial = Trial(teacher, classroom, **terms).join(student, classmate)

    assert ended(trial, student, lambda test: submit(student, {"id": test}, sung(1))) == (100, 100)
