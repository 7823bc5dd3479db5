"""Conducting and hum to score, in the demo school."""

from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import fill, follow, press

# Keys with times of their own, so that the test neither waits for the music nor depends on the machine's load.
PLAY = """keys => keys.forEach(([key, timeS]) => {
    const event = new KeyboardEvent("keydown", { key, bubbles: true });
    document.activeElement.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 1000 * timeS }));
})"""


def test_a_conductor_is_told_which_cue_was_missed(visit):
    page = visit("demo-student", "/homework")
    page.get_by_role("link", name="指挥晚钟 Conduct Bells").last.click()
    follow(page, "Conduct")
    press(page, "Ready, at 96 a minute")
    pad = page.get_by_role("button", name="Beat", exact=True)
    expect(pad).to_be_focused()
    audit(page)

    page.get_by_text("Draw", exact=True).click()
    box = pad.bounding_box()
    page.mouse.move(box["x"] + 200, box["y"] + 20)
    page.mouse.down()
    for height in (0.8, 0.5):
        page.mouse.move(box["x"] + 200, box["y"] + height * box["height"], steps=2)
    page.mouse.up()
    expect(page.get_by_text("Breathing in")).to_be_visible()

    press(page, "Start again")
    expect(pad).to_be_focused()
    lengths_s = [0.625] * 24 + [2] + [0.833] * 7 + [2.5]
    keys = [[" ", 1 + sum(lengths_s[:beat])] for beat in range(34)]
    page.evaluate(PLAY, [*keys[:9], ["2", keys[8][1]], *keys[9:]])
    expect(page.get_by_text("Bar 5: 男声 Men came in with no cue.")).to_be_visible()
    expect(page.get_by_role("progressbar", name="Fermatas")).to_have_attribute("aria-valuenow", "100")
    audit(page)


def test_a_sung_tune_is_corrected_edited_and_saved_to_the_library(visit):
    page = visit("demo-teacher", "/classes")
    follow(page, "Hum")
    follow(page, "Hum to score")
    follow(page, "放学路上 On the way home")
    expect(page.get_by_label("Key", exact=True)).to_have_value("2")
    page.get_by_label("Metre").select_option("2/4")
    expect(page.get_by_role("button", name="Back to the estimates")).to_be_visible()
    with page.expect_response(lambda response: "Homeward" in (response.request.post_data or "")):
        fill(page, {"Title": "Homeward"})
        page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Homeward")).to_be_visible()
    audit(page)

    follow(page, "Edit the notes")
    text = page.locator(".cm-content")
    expect(text).to_contain_text("2/4")
    text.fill("B: Homeward again\nQ: 1 2 3 4 ||")
    press(page, "Save")
    expect(page.get_by_role("button", name="Discard my edits")).to_be_visible()
    press(page, "Save to the library")
    page.wait_for_url("**/library/*")
    expect(page.get_by_role("heading", level=1)).to_have_text("Homeward again")
