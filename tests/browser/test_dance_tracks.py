import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.auditing import AXE, VIOLATIONS
from tests.browser.steps import choose_files, file_named, fill, follow, log_in, press

TUNE = "D: D\nP: 4/4\nJ: 240\nQ: " + "1 2 3 5 | 6 5 3 2 | " * 4 + "1 - - - | 1 - - - ||"
NOTE_CLICKS = """window.clicks = [];
const start = AudioBufferSourceNode.prototype.start;
AudioBufferSourceNode.prototype.start = function (at) { clicks.push(at); start.call(this, at); };"""


def test_a_teacher_loops_corrects_and_writes_a_cue_sheet_in_two_windows(page, server):
    page.add_init_script(NOTE_CLICKS)
    page.add_init_script(path=AXE)
    log_in(page, server, "teacher", "/dance?q=fan")
    press(page, "Add")
    choose_files(page, "Choose files", file_named("Fan dance.jps", TUNE.encode()))
    follow(page, "Fan dance")

    page.get_by_label("Speed").select_option("75")
    press(page, "Click")
    press(page, "Count in")
    press(page, "Next eight")
    press(page, "Loop")
    expect(page.get_by_role("menu")).to_have_css("opacity", "1")
    assert [fault for fault in page.evaluate(VIOLATIONS) if " region:" not in fault] == []  # Menus float free.
    page.get_by_role("menuitem", name="This eight").click()
    page.wait_for_function("() => clicks.length > 4 + 8")  # The next are the count-in to the second time round.
    press(page, "Pause")
    assert np.median(np.diff(page.evaluate("clicks")[4:12])) == pytest.approx(0.25 / 0.75, abs=0.03)
    assert page.locator("audio").evaluate("a => [a.playbackRate, a.preservesPitch]") == [0.75, True]
    expect(page.get_by_text("Eight 2", exact=True)).to_be_visible()

    page.get_by_role("tab", name="Cue sheet").click()
    page.get_by_role("button", name="Add a movement").nth(1).press("Enter")
    fill(page.get_by_role("dialog"), {"Form": "Open the fan"})
    press(page, "Save")
    expect(page.get_by_role("button", name="Open the fan")).to_be_focused()
    other = page.context.new_page()
    other.goto(page.url.split("?")[0])
    expect(other.get_by_role("timer")).to_be_visible()

    page.get_by_role("tab", name="Beat").click()
    press(page, "Half tempo")
    page.get_by_role("tab", name="Cue sheet").click()
    lines = page.get_by_role("list", name="Cue sheet").get_by_role("listitem")
    expect(lines.filter(has_text="Open the fan")).to_contain_text("Eight 1")
    assert page.evaluate(VIOLATIONS) == []
    expect(other.get_by_label("Dance style")).to_have_value("")
    press(other, "Confirm: Key")
    expect(other.get_by_role("alert").filter(has_text="changed in another window")).to_be_visible()

    press(page, "Undo")
    expect(lines.filter(has_text="Open the fan")).to_contain_text("Eight 2")

    page.get_by_role("tab", name="Sections").click()
    page.get_by_label("Position").fill("1")
    split = page.get_by_role("button", name="Split here")
    split.press("Enter")
    expect(split).to_be_disabled()
    expect(split).to_be_focused()
    boundary = page.get_by_role("slider", name="Start of section 2")
    expect(boundary).to_have_attribute("aria-valuenow", "1")
    boundary.press("ArrowRight")
    expect(boundary).to_have_attribute("aria-valuenow", "2")
    with page.expect_response("**/corrections") as saved:
        boundary.drag_to(page.get_by_label("Position"), target_position={"x": 40, "y": 5})
    assert saved.value.json()["analysis"]["chart"]["sections"][1]["start_s"] == 1
