"""The cohort dashboard, in the demo school."""

from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import follow


def test_a_head_drills_down_to_a_student_who_is_behind_and_climbs_back(visit):
    page = visit("demo-admin", "/studies")
    expect(page.get_by_text("Right notes").first).to_be_visible()
    audit(page)
    with page.expect_download() as download:
        follow(page, "Skills over time: download as CSV")
    assert "Right notes" in download.value.path().read_text(encoding="utf-8-sig")

    page.get_by_role("combobox", name="Compare").select_option(label="By teacher")
    follow(page, "演示教师 Demo Teacher")
    follow(page, "演示合唱团 Demo Choir")
    behind = page.get_by_role("list", name="Falling behind")
    expect(behind.get_by_role("listitem").filter(has_text="Erhu")).to_contain_text("2 assignments are missing.")
    with page.expect_download() as download:
        follow(page, "By student: download as CSV")
    exported = download.value.path().read_text(encoding="utf-8-sig")
    assert ("000103" in exported, "Made-up" in exported) == (True, False)

    behind.get_by_role("link", name="Erhu").click()
    page.reload()
    trail = page.get_by_role("navigation", name="Levels")
    expect(trail).to_contain_text("Erhu")
    trail.get_by_role("link", name="All classes").click()
    expect(page.get_by_role("link", name="虚构·声乐 Voice II")).to_be_visible()
