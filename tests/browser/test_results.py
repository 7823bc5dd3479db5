"""The gradebook, progress and personal data, in the demo school."""

from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import expect_title, fill, follow, press


def test_a_teacher_goes_from_the_gradebook_to_a_student_and_to_the_hard_bars(visit):
    page = visit("demo-teacher", "/classes/1/gradebook")
    erhu = page.get_by_role("row").filter(has_text="Erhu")
    expect(erhu).to_contain_text("2 missing")
    audit(page)
    page.get_by_label("Group", exact=True).select_option(label="女高 Sopranos")
    expect(page.get_by_role("link", name="Alto part")).to_be_hidden()
    with page.expect_download() as download:
        follow(page, "Download as CSV")
    exported = download.value.path().read_text(encoding="utf-8-sig")
    assert ("000103" in exported, "Alto part" in exported) == (True, False)

    erhu.get_by_role("link", name="Erhu").click()
    expect_title(page, "演示·二胡 Erhu")
    page.get_by_text("Show all the numbers").click()
    audit(page)
    page.go_back()
    expect(page.get_by_label("Group", exact=True)).not_to_have_value("")

    page.get_by_role("link", name="Ferry 1–4").click()
    page.get_by_role("group", name="The worst bars").get_by_role("button").first.click()
    expect(page.get_by_role("img", name="Sheet music").locator("text").first).to_be_visible()
    audit(page)


def test_an_administrator_erases_a_student_only_by_typing_their_username(visit):
    page = visit("demo-admin", "/users?q=000109")
    page.get_by_role("listitem").get_by_role("button").click()
    press(page, "Erase this student…")
    fill(page, {"Type 000109 to confirm": "109"})
    press(page, "Erase for good")
    expect(page.get_by_role("alert")).to_contain_text("Type the username")
    fill(page, {"Type 000109 to confirm": "000109"})
    press(page, "Erase for good")
    expect(page.get_by_text("Dongxiao")).to_have_count(0)
