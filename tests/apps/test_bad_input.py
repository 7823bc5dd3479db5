"""Values that no page sends, and that a database or the JSON writer would choke on."""

import pytest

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
    for change in ({"opens_at": "0001-01-01T00:00"}, {"due_at": "9999-12-31T23:59:59Z"}):
        assert refusal(teacher.patch(f"/api/assignments/{assignment['id']}", change)) == (400, "year_out_of_range")


def test_a_username_must_still_fit_once_it_is_normalised(administrator):
    response = administrator.post("/api/users", {"username": "㍿" * 60, "role": "teacher"})
    assert [notice["code"] for notice in response.json()["error"]["fields"]["username"]] == ["max_length"]
