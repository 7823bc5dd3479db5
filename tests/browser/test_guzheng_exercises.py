"""A guzheng exercise from the form to the drill, in the demo school."""

import re

from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import expect_title, follow


def test_a_guzheng_piece_is_set_as_a_guzheng_exercise(visit):
    page = visit("demo-teacher", "/classes/2/assignments/new")
    page.get_by_role("searchbox").fill("石阶雨")
    page.get_by_role("button", name="Rain on the Steps").click()
    expect(page.get_by_role("radio", name="Guzheng")).to_be_checked()
    page.get_by_label("Tuning").select_option("G")
    audit(page)
    with page.expect_response("**/api/assignments") as saved:
        page.get_by_role("main").locator("[type=submit]").click()
    assignment = saved.value.json()
    assert assignment["options"] == {"tuning": "G", "tolerance_cents": 50}
    page.context.close()

    page = visit("demo-student", f"/homework/{assignment['id']}/record")
    follow(page, "Tune to 1=G")
    expect(page.get_by_label("Tuning")).to_have_value("G")


def test_a_student_is_led_to_the_tuner_and_to_a_drill(visit):
    page = visit("demo-student", "/homework")
    page.get_by_role("link", name="Play it through").click()
    page.get_by_role("tab", name="Learn").click()
    expect(page.get_by_role("button", name="strings")).to_be_visible()
    follow(page, "Record or upload")
    expect(page.get_by_text("Film both hands")).to_be_visible()
    expect(page.get_by_role("button", name="Starting note")).to_have_count(0)
    page.go_back()
    page.get_by_role("tab", name="Teacher").click()
    expect(page.get_by_role("region", name="What your teacher saw")).to_contain_text("Left hand shape50%")
    expect(page.get_by_text(re.compile(r"String \d+ is \d+ cents flat"))).to_be_visible()
    expect(page.get_by_role("link", name="Tune to 1=D")).to_be_visible()
    page.get_by_text("All indicators").click()
    audit(page)
    follow(page, "Drill: Tremolo")
    expect(page).to_have_url(re.compile("/guzheng/drills.indicator=tremolo"))
    expect(page.get_by_text("Tremolo drill")).to_be_visible()


def test_a_teacher_marks_the_hands_and_the_take_by_keyboard(visit):
    page = visit("demo-teacher", "/classes/2")
    page.get_by_role("link", name="Play it through").click()
    page.get_by_role("link", name=re.compile("^Mark")).first.click()
    expect_title(page, re.compile("Konghou"))
    page.keyboard.type("w420385")
    audit(page)
    with page.expect_response("**/mark") as saved:
        page.keyboard.press("Enter")
    work = saved.value.json()
    assert (work["mark"], work["watched"]) == (85, {"right_hand_shape": 1, "left_hand_shape": 0.5, "posture": 0.75})
