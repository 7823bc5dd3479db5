"""A rhythm from the teacher's form to the marks on the notation."""

from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import follow, press

# In the page, since a test that sent each key from outside would be as late as the machine is busy.
TAP_FROM_GO = """(timesS) => new Promise((done) => {
  const tap = () => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", {code: "KeyJ", bubbles: true}));
  const watch = setInterval(() => {
    if (![...document.querySelectorAll("[role=status]")].some((each) => each.textContent === "Go")) return;
    clearInterval(watch);
    timesS.forEach((timeS) => setTimeout(tap, 1000 * timeS));
    done();
  }, 10);
})"""


def test_a_generated_rhythm_is_set_and_echoed_on_a_key(visit):
    page = visit("demo-teacher", "/classes/2/assignments/new")
    page.get_by_text("Rhythm", exact=True).click()
    with page.expect_response("**/api/rhythm/pattern?*bars=2*") as shown:
        page.get_by_label("Length").select_option("2")
    page.get_by_label("Task").select_option("echo")
    audit(page)
    press(page, "Use this rhythm")
    page.get_by_label("Tempo").fill("168")
    with page.expect_response("**/api/assignments") as saved:
        page.get_by_role("main").locator("[type=submit]").click()
    homework = saved.value.json()["id"]
    onsets_s = [note["onset_beats"] * 60 / 168 for note in shown.value.json()["playback"]["parts"][0]["notes"]]
    page.context.close()

    page = visit("demo-student", f"/homework/{homework}/learn")
    follow(page, "Perform the rhythm")
    expect(page.get_by_role("group", name="What to perform")).to_contain_text("Listen")
    audit(page)
    page.get_by_role("button", name="Start").click()
    page.evaluate(TAP_FROM_GO, onsets_s)
    expect(page.get_by_text("Automatic score, out of 100")).to_be_visible()
    expect(page.get_by_text("was not calibrated")).to_be_visible()
