import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_files, expect_title, fill, follow, log_in, press


@pytest.fixture
def school(server):
    """Puts the shared school's settings back."""
    with server.client("administrator") as administrator:
        before = administrator.get("/api/school").json()
        yield administrator
        administrator.put("/api/school", json=before)


def test_administrator_is_warned_and_sees_what_retention_would_remove(page, server, school):
    log_in(page, server, "administrator", "/status")
    expect(page.get_by_role("alert")).to_contain_text("There is no backup")
    follow(page, "Set quotas and retention")
    fill(page, {"Remove them after this many days": "365"})
    press(page, "Review and save")
    expect(page.get_by_role("dialog").get_by_role("definition").first).to_have_text("0")
    assert school.get("/api/school").json()["retention_days"] is None
    press(page, "Remove old recordings")
    expect(page.get_by_text("Recordings are removed after 365 days.")).to_be_visible()


def test_recording_past_the_quota_stays_in_the_browser_until_there_is_room(page, server, school, hum_file):
    school.put("/api/school", json={"student_quota_bytes": 1})
    log_in(page, server, "student")
    follow(page, "Hum")
    choose_files(page, "Upload", hum_file)
    expect(page.get_by_role("alert")).to_contain_text("Delete some practice takes")
    follow(page, "Free some room")
    expect_title(page, "Your storage")
    school.put("/api/school", json={"student_quota_bytes": None})
    page.go_back()
    press(page, "Send again")
    page.wait_for_url("**/searches/*")
