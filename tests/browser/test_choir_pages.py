# ruff: noqa: F811
from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import follow, press, submit_login
from tests.browser.test_homework import answer, assignment, student, teacher  # noqa: F401
from tests.live_server import PASSWORD

STEADY_VOICE = """
navigator.mediaDevices.getUserMedia = async () => {
  const context = new AudioContext(), output = context.createMediaStreamDestination();
  window.voice = new OscillatorNode(context, { frequency: 196 });
  voice.connect(output);
  voice.start();
  return output.stream;
};
"""


def test_a_singer_finds_their_range_is_placed_and_follows_the_words(
    page, new_page, server, teacher, assignment, student
):
    answer(teacher.patch(f"/api/assignments/{assignment['id']}", json={"kind": "choir", "speed": 2}))
    page.add_init_script(STEADY_VOICE)
    page.goto(f"{server.url}/homework/{assignment['id']}")
    expect(page.get_by_text("You have no voice part yet")).to_be_visible()
    expect(page.get_by_role("link", name="Record or upload")).to_be_hidden()
    follow(page, "Find your range")
    press(page, "Start")
    page.wait_for_timeout(1500)
    press(page, "That was my lowest")
    page.evaluate("voice.frequency.value = 587")
    page.wait_for_timeout(1500)
    press(page, "That was my highest")
    expect(page.get_by_text("G3–D5")).to_be_visible()
    expect(page.get_by_role("link", name="Back to the homework")).to_be_focused()

    desk = new_page()
    desk.goto(f"{server.url}/assignments/{assignment['id']}")
    submit_login(desk, (answer(teacher.get("/api/session"))["user"]["username"], PASSWORD))
    follow(desk, "Give voice parts")
    press(desk, "Place 1 as suggested")
    expect(desk.get_by_role("button", name="Alto", pressed=True)).to_be_visible()

    page.goto(f"{server.url}/homework/{assignment['id']}")
    expect(page.get_by_text("Your voice part: Alto")).to_be_visible()
    follow(page, "Record or upload")
    page.get_by_text("Karaoke").click()
    press(page, "Start recording")
    expect(page.locator("p [data-sung=true]").first).to_be_visible()
    expect(page.get_by_role("img", name="Your pitch")).to_be_visible()


def test_a_teacher_reads_a_sections_faults_and_solos_it_in_the_virtual_choir(visit):
    page = visit("demo-teacher", "/classes/1")
    follow(page, "二声部合唱 In two parts")
    press(page, "Mix the takes")
    page.locator("summary", has_text="Soprano").click()
    expect(page.get_by_role("heading", name="Missed intervals")).to_be_visible()
    expect(page.get_by_text("Left out, as their take has no assessment: 演示·箜篌 Konghou.")).to_be_visible()
    audit(page)
    sound = page.locator("audio")
    everyone = sound.get_attribute("src")
    page.get_by_role("slider", name="Position").fill("5")
    page.get_by_role("radiogroup", name="Listen to").get_by_text("Alto").click()
    expect(sound).not_to_have_attribute("src", everyone)
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    assert sound.evaluate("audio => audio.currentTime") >= 5
