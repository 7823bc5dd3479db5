import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from apps.accounts.models import User
from apps.classrooms.models import Enrolment
from tests.apps.school import classroom_of
from tests.apps.steps import refusal, upload

LIST = "学号,姓名,邮箱\n0011,示例甲,jia@example.edu\n0012,=示例甲,\n"


def send(client, classroom, content, step="", **choice):
    form = {"file": upload("list", content), **choice}
    return client.post(f"/api/classes/{classroom.pk}/roster{step}", form, format="multipart")


def admissions(response):
    return {student["login"]: student["admission"] for student in response.json()["students"]}


def everything():
    return list(User.objects.order_by("pk").values()), list(Enrolment.objects.order_by("pk").values())


def test_the_preview_says_who_is_new_present_or_invited_and_saves_nothing(teacher, classroom, log_in):
    log_in("elsewhere", "student")
    before = everything()
    preview = send(teacher, classroom, "Username,Name\n0011,A\nstudent,B\nelsewhere,C", "/preview")
    assert admissions(preview) == {"0011": "created", "student": "already_in", "elsewhere": "invited"}
    assert everything() == before


@pytest.mark.parametrize("content", [LIST, "姓名\n示例甲\n示例甲", "Name,Email\nA,A@example.edu\nA,b@example.edu"])
def test_importing_twice_changes_nothing(teacher, classroom, content):
    assert list(admissions(send(teacher, classroom, content)).values()) == ["created"] * 2
    before = everything()
    assert list(admissions(send(teacher, classroom, content)).values()) == ["already_in"] * 2
    assert everything() == before


def test_a_namesake_without_a_number_in_another_class_is_another_person(teacher, classroom):
    send(teacher, classroom, "姓名\n示例甲")
    assert list(admissions(send(teacher, classroom_of(teacher), "姓名\n示例甲")).values()) == ["created"]


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_an_exported_roster_imports_without_a_change(teacher, classroom, suffix, language):
    send(teacher, classroom, LIST)
    before = everything()
    exported = teacher.get(f"/api/classes/{classroom.pk}/roster/file/{suffix}?language={language}")
    assert exported["Content-Disposition"] == f'attachment; filename="Choir.{suffix}"'
    expected = dict.fromkeys(["0011", "0012", "classmate", "student"], "already_in")
    assert admissions(send(teacher, classroom, exported.content)) == expected
    assert everything() == before


def test_one_bad_row_imports_nobody(teacher, classroom):
    before = everything()
    assert refusal(send(teacher, classroom, LIST + "0011,示例丙,")) == (400, "roster_number_shared")
    assert everything() == before


def test_unknown_headers_create_nobody_until_the_columns_are_chosen(teacher, classroom):
    content = "Kennung;Wer\n0011;Ann Sample"
    assert refusal(send(teacher, classroom, content)) == (400, "roster_columns_unknown")
    preview = send(teacher, classroom, content, "/preview").json()
    assert (preview["students"], preview["header_row"], preview["labels"]) == ([], 1, ["#A", "#B"])
    assert admissions(send(teacher, classroom, content, number="#A", name="#B", email="")) == {"0011": "created"}


def test_only_the_class_teachers_reach_its_roster(classroom, student, other_teacher):
    for client, status in ((student, 403), (other_teacher, 404)):
        assert send(client, classroom, LIST).status_code == status
        assert send(client, classroom, LIST, "/preview").status_code == status
        assert client.get(f"/api/classes/{classroom.pk}/roster/file/csv").status_code == status


def test_a_longer_list_takes_no_more_queries(teacher, classroom):
    def queries(numbers):
        with CaptureQueriesContext(connection) as captured:
            send(teacher, classroom, "学号,姓名\n" + "\n".join(f"{number},示例" for number in numbers))
        return len(captured)

    assert queries(range(1000, 1002)) == queries(range(2000, 2060))
