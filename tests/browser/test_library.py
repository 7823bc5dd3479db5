from playwright.sync_api import expect

from tests.browser.steps import choose_files, expect_title, file_named, follow, log_in, press

TITLE = "<img src=x onerror=alert(1)> {{title}} 练习曲"
JIANPU = f"B: {TITLE}\nD: G\nP: 3/4\nQ: 1 4 7 | 3 6 2 | 5 - 4 | 7 3 6 | 2 5 7 | 1 - - |\n"


def test_teacher_imports_plays_and_deletes_a_piece_whose_title_is_markup(page, server):
    log_in(page, server, "teacher", "/library")
    follow(page, "Import")
    files = [file_named("study.txt", JIANPU.encode()), file_named("broken.mid", b"MThd")]
    choose_files(page, "Choose files", files)
    report = page.get_by_role("list", name="Report").get_by_role("listitem")
    expect(report).to_contain_text(["1 piece added", "Not imported"])

    follow(page, "See the library")
    page.get_by_role("searchbox").fill("onerror")
    expect(page.get_by_role("listitem")).to_have_count(1)
    follow(page, TITLE)
    expect_title(page, TITLE)
    expect(page.get_by_role("img", name="The melody of").locator("rect")).to_have_count(15)
    press(page, "Play")
    press(page, "Stop")

    address = page.url
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text(TITLE)
    press(page.get_by_role("dialog"), "Delete")
    expect_title(page, "Library")
    page.goto(address)
    expect_title(page, "There is nothing here")


def test_student_pages_through_the_library_but_cannot_change_it(page, server):
    log_in(page, server, "student", "/library")
    first = page.get_by_role("listitem").first.get_by_role("link")
    title = first.inner_text()
    expect(page.get_by_role("link", name="Import")).to_have_count(0)
    press(page, "Next page")
    expect(first).not_to_have_text(title)

    title = first.inner_text()
    first.click()
    expect_title(page, title)
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    page.go_back()
    expect(first).to_have_text(title)
