"""Values that no page sends, and that a database or the JSON writer would choke on."""

import httpx
import pytest
from asgiref.sync import async_to_sync
from django.core.asgi import get_asgi_application

from apps.core.charsets import ignore_charsets
from tests.apps.steps import refusal

HUGE = 10**30


@pytest.mark.parametrize(
    "body",
    [rb'{"kind": "\ud800"}', b'{"version": 1e999}', b'{"title": "\xff"}', b"[" * 100_000],
    ids=["half a surrogate pair", "infinity", "not UTF-8", "too deep"],
)
def test_a_body_that_is_not_quite_json_is_refused(teacher, body):
    assert refusal(teacher.post("/api/assignments", body, content_type="application/json")) == (400, "parse_error")


def test_a_path_with_a_nul_names_nothing(teacher):
    assert refusal(teacher.delete("/api/collections/a%00")) == (404, "not_found")


def test_an_id_too_large_for_the_database_is_refused(teacher, classroom):
    responses = [
        teacher.get(f"/api/assignments?classroom={HUGE}"),
        teacher.get(f"/api/takes?assignment={-HUGE}"),
        teacher.get(f"/api/work/agreement?classroom={HUGE}"),
        teacher.post("/api/inbox/read", {"assignment": HUGE}),
    ]
    assert set(map(refusal, responses)) == {(400, "invalid")}
    assert refusal(teacher.get(f"/api/classes/{classroom.pk}/students/{HUGE}/progress")) == (404, "not_found")


def test_a_time_at_either_end_of_the_calendar_is_refused(teacher, assignment):
    for change in (
        {"opens_at": "0001-01-01T00:00"},
        {"opens_at": "1900-06-01T00:00"},
        {"due_at": "9999-12-31T23:59:59Z"},
    ):
        assert refusal(teacher.patch(f"/api/assignments/{assignment['id']}", change)) == (400, "year_out_of_range")


def test_a_username_must_still_fit_once_it_is_normalised(administrator):
    response = administrator.post("/api/users", {"username": "㍿" * 60, "role": "teacher"})
    assert [notice["code"] for notice in response.json()["error"]["fields"]["username"]] == ["max_length"]


@pytest.mark.parametrize("parameter", ["charset=hex", "charset=idna", "charset=\0", "name*=unknown''%41"])
def test_a_request_is_read_as_utf8_whatever_charset_it_names(parameter):
    token = "a" * 32
    headers = {"Cookie": f"csrftoken={token}", "X-CSRFToken": token}
    headers["Content-Type"] = f"application/json; {parameter}"

    async def log_in():
        transport = httpx.ASGITransport(ignore_charsets(get_asgi_application()))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost", headers=headers) as client:
            return await client.post("/api/session?q=%41", content='{"username": "名", "password": "x"}'.encode())

    assert refusal(async_to_sync(log_in)()) == (400, "wrong_password")
