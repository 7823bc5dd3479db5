from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone
from rest_framework.test import APIClient

from apps.accounts.models import Link, User
from apps.accounts.services import make_link
from apps.exercises.models import Assignment
from tests.apps.steps import refusal
from tests.live_server import PASSWORD


def api_path(link):
    return "/api/links/" + link.rpartition("/")[2]


def try_login(username, password=PASSWORD, address="127.0.0.1"):
    return APIClient().post("/api/session", {"username": username, "password": password}, REMOTE_ADDR=address)


def test_setup_link_creates_one_administrator_and_logs_in(stranger):
    link = api_path(make_link(None))
    assert stranger.get("/api/session").json()["needs_setup"]
    assert stranger.get(link).json() == {"username": None}

    stranger.post(link, {"username": "Head", "password": PASSWORD})

    session = stranger.get("/api/session").json()
    assert (session["user"]["username"], session["user"]["role"]) == ("head", "administrator")
    assert refusal(APIClient().post(link, {"username": "second", "password": PASSWORD})) == (404, "link_expired")


def test_setup_link_is_dead_once_there_is_an_administrator(stranger, log_in):
    link = api_path(make_link(None))
    log_in("head", "administrator")
    assert refusal(stranger.get(link)) == (404, "link_expired")


@pytest.mark.parametrize(("password", "code"), [("short", "password_too_short"), ("12345678", "password_too_common")])
def test_weak_password_does_not_use_the_link_up(stranger, password, code):
    link = api_path(make_link(None))
    assert refusal(stranger.post(link, {"username": "head", "password": password})) == (400, code)
    assert stranger.get(link).status_code == 200


def test_reset_link_sets_the_password_and_ends_old_sessions(administrator, student, stranger):
    link = administrator.post(f"/api/users/{student.user.pk}/link").json()["url"]
    stranger.post(api_path(link), {"password": "another-long-one", "username": "ignored"})
    assert try_login("student", "another-long-one").status_code == 200
    assert student.get("/api/searches").status_code == 401


def test_link_expires_and_a_newer_one_replaces_it(student, stranger):
    old, new = make_link(student.user), make_link(student.user)
    assert [stranger.get(api_path(link)).status_code for link in (old, new)] == [404, 200]
    Link.objects.update(expires_at=timezone.now() - timedelta(seconds=1))
    assert stranger.get(api_path(new)).status_code == 404


@pytest.mark.parametrize("typed", ["S001", " s001 ", "ｓ００１"])
def test_username_is_read_as_phones_type_it(log_in, typed):
    log_in("s001", "student")
    assert try_login(typed).status_code == 200


def test_lockout_is_for_one_name_at_one_address(student, classmate, settings):
    for attempt in range(settings.AXES_FAILURE_LIMIT):
        try_login("STUDENT" if attempt % 2 else "student", "a wrong guess")
    assert refusal(try_login("student")) == (429, "locked_out")
    assert try_login("classmate").status_code == 200
    assert try_login("student", address="127.0.0.2").status_code == 200


def test_changes_need_the_csrf_token_even_before_login(student):
    browser = APIClient(enforce_csrf_checks=True)
    login = {"username": "student", "password": PASSWORD}
    token = browser.get("/api/session").cookies["csrftoken"].value
    assert browser.post("/api/session", login).status_code == 403
    assert browser.post("/api/session", login, HTTP_X_CSRFTOKEN=token).status_code == 200
    assert browser.patch("/api/me", {"name": "x"}).status_code == 403


def test_changing_a_password_needs_the_old_one_and_keeps_this_session(student):
    assert (
        refusal(student.post("/api/me/password", {"current": "no", "new": "another-long-one"}))[1] == "wrong_password"
    )
    assert student.post("/api/me/password", {"current": PASSWORD, "new": "another-long-one"}).status_code == 204
    assert student.get("/api/searches").status_code == 200
    assert try_login("student", "another-long-one").status_code == 200


def test_student_cannot_promote_themselves(student):
    changed = student.patch("/api/me", {"role": "administrator", "language": "zh"}).json()
    assert (changed["role"], changed["language"]) == ("student", "zh")


def test_administrator_creates_and_finds_users(administrator):
    new = {"username": "00110001", "name": "示例学生", "role": "student"}
    assert administrator.post("/api/users", new).status_code == 201
    assert refusal(administrator.post("/api/users", new)) == (409, "username_taken")
    assert [user["username"] for user in administrator.get("/api/users?q=示例").json()["results"]] == ["00110001"]
    assert not User.objects.get(username="00110001").has_usable_password()


def test_form_errors_name_their_fields(administrator):
    error = administrator.post("/api/users", {"username": "two words", "role": "king"}).json()["error"]
    assert {name: notices[0]["code"] for name, notices in error["fields"].items()} == {
        "username": "has_spaces",
        "role": "invalid_choice",
    }


def test_deactivated_user_is_shut_out_at_once(administrator, student):
    administrator.patch(f"/api/users/{student.user.pk}", {"is_active": False})
    assert student.get("/api/searches").status_code == 401
    assert refusal(try_login("student")) == (400, "wrong_password")


@pytest.mark.parametrize("change", [{"role": "teacher"}, {"is_active": False}])
def test_last_administrator_stays(administrator, log_in, change):
    url = f"/api/users/{administrator.user.pk}"
    assert refusal(administrator.patch(url, change)) == (409, "last_administrator")
    log_in("deputy", "administrator")
    assert administrator.patch(url, change).status_code == 200


@pytest.mark.parametrize(("browser_zone", "zone"), [("Asia/Shanghai", "Asia/Shanghai"), ("Etc/Unknown", "UTC")])
def test_set_up_takes_the_time_zone_from_the_browser(stranger, browser_zone, zone):
    link = api_path(make_link(None))
    set_up = stranger.post(link, {"username": "head", "password": PASSWORD, "time_zone": browser_zone})
    assert set_up.json()["time_zone"] == zone


def test_only_an_administrator_changes_the_time_zone(administrator, teacher, stranger):
    assert teacher.put("/api/school", {"time_zone": "Asia/Tokyo"}).status_code == 403
    link = api_path(make_link(teacher.user))
    assert stranger.post(link, {"password": PASSWORD, "time_zone": "Asia/Tokyo"}).json()["time_zone"] == "UTC"
    for unknown in ("Beijing", "../UTC", "localtime"):
        assert refusal(administrator.put("/api/school", {"time_zone": unknown})) == (400, "unknown_time_zone")
    administrator.put("/api/school", {"time_zone": "Asia/Shanghai"})
    assert stranger.get("/api/session").json()["time_zone"] == "Asia/Shanghai"


def test_times_come_in_and_go_out_in_the_schools_zone(administrator):
    administrator.put("/api/school", {"time_zone": "Asia/Shanghai"})
    classroom = administrator.post("/api/classes", {"name": "Choir"}).json()["id"]
    form = {"classroom": classroom, "title": "Scales", "kind": "rubric", "due_at": "2099-03-01T16:00"}
    assert administrator.post("/api/assignments", form).json()["due_at"] == "2099-03-01T16:00:00+08:00"
    assert Assignment.objects.get().due_at == datetime(2099, 3, 1, 8, tzinfo=UTC)
