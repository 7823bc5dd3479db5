from playwright.sync_api import expect

from tests.browser.steps import expect_title, fill, follow, log_in, press

COUNT_NOTES = """
    window.struck = 0;
    const { start } = AudioBufferSourceNode.prototype;
    AudioBufferSourceNode.prototype.start = function (when) {
        struck += 1;
        start.call(this, when);
    };
"""


def test_student_types_and_plays_notes_and_opens_the_matched_bar(page, server):
    page.add_init_script(COUNT_NOTES)
    log_in(page, server, "student")
    follow(page, "Search by notes")
    fill(page, {"Notes": "5565"})
    press(page, "Search")
    expect(page.get_by_role("alert")).to_have_text("Give at least 5 notes.")

    for key in ("High 1", "3", "Remove the last note", "7"):
        press(page, key)
    expect(page.get_by_label("Notes", exact=True)).to_have_value("5565 1' 7")
    assert page.evaluate("struck") == 3
    press(page, "Search")

    expect_title(page, "Here is your tune")
    best = page.get_by_role("article").first
    expect(best.get_by_role("heading")).to_contain_text("Happy Birthday")
    expect(best.get_by_role("link", name="Open at bar 1")).to_be_visible()
    follow(page, "Change notes")
    expect(page.get_by_label("Notes", exact=True)).to_have_value("5565 1' 7")
