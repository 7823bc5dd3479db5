import pytest

from apps.guzheng.course import COURSE
from apps.humming.index_cache import up_to_date_index
from apps.library.collections import install_starter_once
from apps.library.models import Piece


def test_course_is_installed_once_and_stays_out_of_hum_search(teacher, student):
    install_starter_once(COURSE)
    exercises = student.get("/api/pieces", {"collection": COURSE}).json()["results"]
    assert [each["slug"] for each in exercises[:2]] == ["guzheng-1-1-tuo", "guzheng-1-2-mo"]
    assert all(each["subtitle"] and each["credits"].count(" · ") == 1 for each in exercises)
    assert len(up_to_date_index().keys) == 0

    teacher.delete(f"/api/pieces/{exercises[0]['id']}")
    install_starter_once(COURSE)
    assert Piece.objects.count() == 23


def test_weak_indicator_leads_to_a_drill_that_a_teacher_can_keep(teacher, student):
    drill = student.get("/api/guzheng/drill", {"indicator": "intonation", "tuning": "G", "language": "zh"}).json()
    assert drill["technique"] == "press"
    piece = teacher.post("/api/pieces", {"jianpu": drill["jianpu"], "shared": False}).json()
    assert (piece["title"], piece["key"], piece["scoring"]) == ("按音练习 1 级 第 1 号", "G", "guzheng")


@pytest.mark.parametrize("query", [{"technique": "bowing"}, {"level": 4}, {"seed": "x"}, {"tuning": "E"}])
def test_unknown_drill_is_refused(student, query):
    assert student.get("/api/guzheng/drill", query).status_code == 400
