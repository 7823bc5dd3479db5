import re
from datetime import timedelta

import pytest
import segno
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.urls import is_valid_path
from django.utils import timezone
from rest_framework.test import APIClient

from apps.accounts.models import User
from apps.accounts.services import make_link
from apps.classrooms.models import Classroom, Enrolment, JoinCode
from apps.classrooms.services.admission import Newcomer, admit, foresee
from apps.exercises.models import Assignment, Work
from mused_engine.errors import InputError
from tests.apps.steps import refusal
from tests.live_server import PASSWORD

SPRING = {"name": "Spring", "starts_on": "2027-02-22", "ends_on": "2027-07-02"}


class Class:
    """A new class, as its teacher uses it."""

    def __init__(self, teacher, name="Choir", **form):
        self.teacher, self.id = teacher, teacher.post("/api/classes", {"name": name, **form}).json()["id"]
        self.url, self.row = f"/api/classes/{self.id}", Classroom.objects.get(pk=self.id)

    def get(self, path):
        return self.teacher.get(f"{self.url}/{path}").json()

    def post(self, path, **body):
        return self.teacher.post(f"{self.url}/{path}", body)

    def change(self, **body):
        return self.teacher.patch(self.url, body)

    def add(self, number):
        return self.post("students", number=number, name="As Typed").json()["admission"]

    def code(self):
        return self.teacher.put(f"{self.url}/code", {"hours": 1}).json()["open"]["code"]

    def standings(self):
        return {member["username"]: member["standing"] for member in self.get("students")}

    def reset(self, client):
        return self.post("slips", students=[client.user.pk], replace_own=True)


@pytest.fixture
def choir(teacher, student):
    """With one student."""
    choir = Class(teacher)
    student.post(f"/api/join/{choir.code()}")
    return choir


def logging_in(username, password):
    client = APIClient()
    return client, client.post("/api/session", {"username": username, "password": password})


def test_each_role_lists_its_own_classes(choir, teacher, student, classmate, other_teacher, administrator):
    Class(teacher, "Guzheng", term=teacher.post("/api/terms", SPRING).json()["id"])

    def listed(client):
        return [(row["name"], row["student_count"], row["teaching"]) for row in client.get("/api/classes").json()]

    assert listed(teacher) == [("Guzheng", 0, True), ("Choir", 1, True)]
    assert listed(administrator) == [("Guzheng", 0, False), ("Choir", 1, False)]
    assert listed(student) == [("Choir", 1, False)]
    assert listed(classmate) == listed(other_teacher) == []


@pytest.mark.parametrize("path", ["students", "groups", "invitations", "code", "log"])
def test_class_is_open_to_its_teachers_and_administrators(choir, path, administrator, other_teacher, student, stranger):
    clients = administrator, other_teacher, student, stranger
    assert [client.get(f"{choir.url}/{path}").status_code for client in clients] == [200, 404, 403, 401]


def test_administrator_who_does_not_teach_a_class_sees_none_of_its_work(choir, student, administrator):
    assignment = Assignment.objects.create(classroom=choir.row, kind="rubric", title="Scales")
    work = Work.objects.create(assignment=assignment, student=student.user)
    assert administrator.get(f"/api/work/{work.pk}").status_code == 404
    assert choir.teacher.get(f"/api/work/{work.pk}").status_code == 200


def test_terms_are_shared_and_guarded(teacher, other_teacher, administrator):
    term = teacher.post("/api/terms", SPRING).json()["id"]
    url = f"/api/terms/{term}"
    assert refusal(other_teacher.post("/api/terms", SPRING)) == (409, "name_in_use")
    assert refusal(teacher.put(url, SPRING | {"ends_on": "2027-01-01"})) == (400, "term_ends_first")
    Class(teacher, term=term)
    assert teacher.put(url, SPRING | {"name": "2027 春"}).json()["name"] == "2027 春"
    Class(other_teacher, term=term)
    assert refusal(teacher.put(url, SPRING)) == (403, "term_shared")
    assert refusal(administrator.delete(url)) == (409, "term_has_classes")


def test_class_keeps_at_least_one_teacher(choir, teacher, other_teacher, student):
    assert refusal(choir.change(teachers=[])) == (409, "last_teacher")
    assert refusal(choir.change(teachers=[teacher.user.pk, student.user.pk])) == (400, "not_a_teacher")
    choir.change(teachers=[other_teacher.user.pk])
    assert [client.get(choir.url).status_code for client in (teacher, other_teacher)] == [404, 200]


def test_group_or_class_with_assignments_cannot_be_deleted(choir, teacher, student, classmate):
    assert refusal(choir.post("groups", name="Altos", students=[classmate.user.pk])) == (404, "student_not_in_class")
    group = choir.post("groups", name="Altos", students=[student.user.pk]).json()
    assert group["students"] == [student.user.pk]
    assignment = Assignment.objects.create(classroom=choir.row, group_id=group["id"], kind="rubric", title="Scales")
    assert refusal(teacher.delete(f"/api/groups/{group['id']}")) == (409, "group_has_assignments")
    assert refusal(teacher.delete(choir.url)) == (409, "class_has_assignments")
    assignment.delete()
    assert teacher.delete(choir.url).status_code == 204
    assert student.get("/api/classes").json() == []


def test_admitting_does_what_was_foreseen_and_only_once(choir, teacher, classmate):
    other = Class(teacher, "Guzheng")
    people = [Newcomer("00110001", "学生甲", "a@example.org"), Newcomer("Student", "Renamed"), Newcomer("classmate")]
    assert foresee(other.row, people, by=teacher.user) == ["created", "added", "invited"]
    assert other.standings() == {}
    assert admit(other.row, people, by=teacher.user) == ["created", "added", "invited"]
    assert admit(other.row, people, by=teacher.user) == ["already_in", "already_in", "already_invited"]
    assert [(row["username"], row["name"]) for row in other.get("students")] == [
        ("00110001", "学生甲"),
        ("student", ""),
    ]
    made = User.objects.get(username="00110001")
    assert (made.email, made.has_usable_password()) == ("a@example.org", False)


@pytest.mark.parametrize(
    ("bad", "code"),
    [
        (Newcomer("Ａ１"), "student_number_twice"),
        (Newcomer("a 2"), "student_number_unusable"),
        (Newcomer(""), "student_number_unusable"),
        (Newcomer("a2", "长" * 151), "student_details_too_long"),
    ],
)
def test_one_bad_person_admits_nobody(choir, teacher, bad, code):
    with pytest.raises(InputError) as refused:
        admit(choir.row, [Newcomer("a1"), bad], by=teacher.user)
    assert refused.value.notice.code == code
    assert not User.objects.filter(username="a1").exists()


def test_invitation_reveals_nothing_and_gives_no_rights(choir, student, other_teacher):
    band, second = Class(other_teacher, "Band"), Class(other_teacher, "Second band")
    assert band.add("student") == band.add("teacher") == "invited"
    invitations = band.get("invitations")
    assert [sorted(row) for row in invitations] == [["id", "username"]] * 2
    assert band.get("students") == other_teacher.get("/api/feedback-policies").json() == []
    for path in ("students/archive", "students/restore", "students/move", "slips", "groups"):
        attempt = band.post(path, students=[student.user.pk], to=second.id, name="Brass", replace_own=True)
        assert refusal(attempt) == (404, "student_not_in_class"), path
    assert band.post("slips", replace_own=True).json()["slips"] == []
    assert other_teacher.post(f"/api/invitations/{invitations[0]['id']}/accept").status_code == 404
    assert (band.add("student"), second.add("student")) == ("already_invited", "invited")
    assert student.get(band.url).status_code == 404


def test_student_accepts_or_declines_an_invitation(teacher, student, classmate):
    band = Class(teacher, "Band")
    band.add("student"), band.add("classmate")
    (mine,), (theirs,) = (client.get("/api/invitations").json() for client in (student, classmate))
    assert mine["classroom"]["name"] == "Band"
    assert student.post(f"/api/invitations/{theirs['id']}/accept").status_code == 404
    student.post(f"/api/invitations/{mine['id']}/accept")
    classmate.delete(f"/api/invitations/{theirs['id']}")
    assert (band.standings(), band.get("invitations")) == ({"student": "active"}, [])
    assert student.delete(f"/api/invitations/{mine['id']}").status_code == 404


def test_administrator_needs_no_invitation(teacher, student, classmate, administrator):
    band = Class(teacher, "Band")
    band.add("student")
    administrator.post(f"/api/invitations/{band.get('invitations')[0]['id']}/accept")
    administrator.post(f"{band.url}/students", {"number": "classmate"})
    assert band.standings() == {"student": "active", "classmate": "active"}


def test_moved_student_leaves_their_work_and_can_be_restored(choir, teacher, student, other_teacher):
    chosen, band = [student.user.pk], Class(teacher, "Band")
    choir.post("groups", name="Altos", students=chosen)
    assignment = Assignment.objects.create(classroom=choir.row, kind="rubric", title="Scales")
    work = Work.objects.create(assignment=assignment, student=student.user)
    assert choir.post("students/move", students=chosen, to=Class(other_teacher).id).status_code == 404
    choir.post("students/move", students=chosen, to=band.id)
    assert (choir.standings(), band.standings()) == ({"student": "archived"}, {"student": "active"})
    assert teacher.get(f"/api/work/{work.pk}").status_code == 200
    assert choir.get("groups")[0]["students"] == []
    assert refusal(student.post(f"/api/join/{choir.code()}")) == (403, "removed_from_class")
    choir.post("students/restore", students=chosen)
    assert choir.get("groups")[0]["students"] == chosen


@pytest.mark.parametrize("way_back", ["restore", "add", "reopen"])
def test_bringing_back_another_teachers_student_gives_no_hold_on_the_account(
    choir, teacher, student, other_teacher, way_back
):
    chosen = [student.user.pk]
    choir.change(archived=True) if way_back == "reopen" else choir.post("students/archive", students=chosen)
    student.post(f"/api/join/{Class(other_teacher, 'Band').code()}")
    {
        "restore": lambda: choir.post("students/restore", students=chosen),
        "add": lambda: choir.add("student"),
        "reopen": lambda: choir.change(archived=False),
    }[way_back]()
    assert choir.standings() == {"student": "active"}
    second = Class(teacher, "Second")
    assert second.add("student") == "invited"
    choir.post("students/move", students=chosen, to=second.id, stay=True)
    for classroom in (choir, second):
        assert refusal(classroom.reset(student)) == (403, "student_not_in_care")
        assert classroom.post("slips", replace_own=True).json()["slips"] == []
    student.post(f"/api/join/{choir.code()}")
    assert len(choir.reset(student).json()["slips"]) == 1


def test_a_student_who_was_nobody_elses_comes_back_into_care(choir, student):
    for path in ("students/archive", "students/restore"):
        choir.post(path, students=[student.user.pk])
    assert len(choir.reset(student).json()["slips"]) == 1


def test_code_works_however_it_is_typed(choir, classmate, other_teacher):
    code = choir.code()
    full_width = "".join(chr(ord(letter) + 0xFEE0) for letter in code[4:])
    assert classmate.post(f"/api/join/{code[:4].lower()} -{full_width}").status_code == 204
    assert choir.standings()["classmate"] == "active"
    assert refusal(other_teacher.post(f"/api/join/{code}")) == (403, "only_students_join")


@pytest.mark.parametrize(
    "end",
    [
        Class.code,
        lambda choir: choir.teacher.delete(f"{choir.url}/code"),
        lambda choir: (choir.change(archived=True), choir.change(archived=False)),
        lambda choir: JoinCode.objects.update(expires_at=timezone.now() - timedelta(seconds=1)),
    ],
    ids=["replaced", "revoked", "archived", "expired"],
)
def test_code_stops_working(choir, classmate, end):
    code = choir.code()
    end(choir)
    assert refusal(classmate.post(f"/api/join/{code}")) == (404, "join_code_unknown")


def test_only_wrong_codes_are_throttled(choir, stranger):
    code = choir.code()
    assert {stranger.get(f"/api/join/{code}").status_code for _ in range(25)} == {200}
    assert {stranger.get(f"/api/join/WRONG{n}").status_code for n in range(20)} == {404}
    assert refusal(stranger.get(f"/api/join/{code}")) == (429, "throttled")


def test_newcomer_makes_a_students_account_with_a_code(choir, stranger):
    url, form = f"/api/join/{choir.code()}/account", {"username": "New", "name": "新同学", "password": PASSWORD}
    assert stranger.post("/api/join/WRONG/account", form).status_code == 404
    assert refusal(stranger.post(url, form | {"username": "teacher"})) == (409, "username_taken")
    stranger.post(url, form | {"role": "administrator"})
    assert stranger.get("/api/session").json()["user"]["role"] == "student"
    assert choir.standings() == {"new": "active", "student": "active"}


def test_slips_spare_students_who_have_their_own_password(choir, student):
    choir.add("00110001")
    batch = choir.post("slips").json()
    assert [slip["username"] for slip in batch["slips"]] == ["00110001"]
    assert batch["address"]["qr_code"].startswith("data:image/svg+xml")
    assert student.get("/api/classes").status_code == 200
    choir.post("slips")
    assert refusal(logging_in("00110001", batch["slips"][0]["password"])[1]) == (400, "wrong_password")


def test_one_time_password_opens_nothing_until_it_is_replaced(choir, student):
    password = choir.reset(student).json()["slips"][0]["password"]
    client, session = logging_in("student", password)
    assert session.json()["user"]["must_change_password"]
    paths = APIClient().get("/api/schema").json()["paths"]
    urls = {path: re.sub("{.*?}", "1", path) for path in paths}
    answers = {path: client.get(url).content for path, url in urls.items() if is_valid_path(url)}
    still_open = {path for path, answer in answers.items() if b"own_password_needed" not in answer}
    assert still_open == {"/api/health", "/api/session", "/api/links/{token}", "/api/me/own-password"}
    assert refusal(client.get("/api/classes")) == (403, "own_password_needed")
    assert refusal(client.post("/api/me/own-password", {"password": password})) == (400, "password_unchanged")
    client.post("/api/me/own-password", {"password": "a slower tempo"})
    assert client.get("/api/classes").status_code == 200
    assert refusal(client.post("/api/me/own-password", {"password": PASSWORD})) == (409, "password_already_chosen")
    assert logging_in("student", password)[1].status_code == 400


def test_reset_ends_sessions_and_links_lifts_a_lockout_and_is_logged(choir, student, stranger, settings):
    link = "/api/links/" + make_link(student.user).rpartition("/")[2]
    for _ in range(settings.AXES_FAILURE_LIMIT):
        logging_in("student", "forgotten")
    assert refusal(logging_in("student", PASSWORD)[1]) == (429, "locked_out")
    password = choir.reset(student).json()["slips"][0]["password"]
    assert (student.get("/api/classes").status_code, stranger.get(link).status_code) == (401, 404)
    assert logging_in("student", password)[1].status_code == 200
    assert [(row["subject"], row["by"]) for row in choir.get("log")["results"]] == [("student", "teacher")]


@pytest.mark.parametrize(
    "change",
    [
        lambda choir: Enrolment.objects.update(standing="archived"),
        lambda choir: choir.change(archived=True),
        lambda choir: User.objects.filter(username="student").update(role="teacher"),
        lambda choir: User.objects.filter(username="student").update(role="administrator"),
    ],
    ids=["student archived", "class archived", "now a teacher", "now an administrator"],
)
def test_only_a_present_students_password_can_be_reset(choir, student, change):
    change(choir)
    assert choir.reset(student).status_code in (404, 409)
    choir.post("slips", replace_own=True)
    assert logging_in("student", PASSWORD)[1].status_code == 200


def test_former_teacher_has_to_invite(choir, teacher):
    choir.change(archived=True)
    assert Class(teacher, "Next year").add("student") == "invited"


def test_slip_does_not_open_an_account_that_was_promoted(choir, student, administrator):
    password = choir.reset(student).json()["slips"][0]["password"]
    administrator.patch(f"/api/users/{student.user.pk}", {"role": "administrator"})
    assert refusal(logging_in("student", password)[1]) == (400, "wrong_password")


def test_query_counts_do_not_grow_with_the_school(choir, teacher):
    def queries(students):
        Class(teacher, f"Class {students}")
        choir.post("groups", name=f"Group {students}", students=[])
        with CaptureQueriesContext(connection) as made:
            admit(choir.row, [Newcomer(f"n{n}") for n in range(students)], by=teacher.user)
            choir.post("slips"), choir.get("students"), choir.get("groups"), choir.get("log")
            teacher.get("/api/classes")
        return len(made)

    assert queries(2) == queries(20)


def test_an_administrator_who_makes_themselves_a_teacher_leaves_a_trace(choir, teacher, administrator):
    for teachers in ([teacher, administrator], [teacher, administrator], [teacher]):
        administrator.patch(choir.url, {"teachers": [each.user.pk for each in teachers]})
    name = administrator.user.display_name
    assert [(row["action"], row["subject"], row["by"]) for row in choir.get("log")["results"]] == [
        ("teacher_removed", name, name),
        ("teacher_added", name, name),
    ]


def test_qr_codes_lead_through_the_help_page_where_there_is_one(choir, settings):
    settings.HELP_PAGE_URL = "http://192.0.2.7:8001"
    code = choir.get("code")["open"]
    through_help = segno.make_qr(f"http://192.0.2.7:8001/join/{code['code']}", error="m")
    assert code["address"] == {
        "url": f"{settings.PUBLIC_URL}/join/{code['code']}",
        "qr_code": through_help.svg_data_uri(light="white", omitsize=True),
    }
