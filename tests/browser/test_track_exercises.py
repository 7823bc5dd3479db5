"""A listening exercise and a dance, from the track's page to the result, in the demo school."""

from playwright.sync_api import expect

from tests.browser.auditing import audit
from tests.browser.steps import follow, press


def test_a_quiz_is_set_from_a_track_and_its_answer_outlives_a_dropped_network(visit):
    page = visit("demo-teacher", "/library")
    page.get_by_role("link", name="Dance Counts").click()
    follow(page, "身韵组合 Slow combination")
    press(page, "Assign")
    page.get_by_role("menuitem", name="As a listening exercise").click()
    page.get_by_role("checkbox", name="Chief emotion").check()
    page.get_by_role("checkbox", name="Sections").check()
    audit(page)
    page.get_by_label("Class", exact=True).select_option(label="演示舞蹈班 Demo Dance · 演示学期 Demo term")
    with page.expect_response("**/api/assignments") as saved:
        press(page, "Assign")
    quiz = saved.value.json()["id"]
    page.context.close()

    page = visit("demo-student", f"/homework/{quiz}")
    follow(page, "Answer the questions")
    page.get_by_text("Tenderness").click()
    page.get_by_role("slider").fill("2")
    press(page, "A new section starts")
    expect(page.get_by_role("button", name="Hear 0:02")).to_be_visible()
    audit(page)
    page.route("**/api/takes", lambda route: route.abort())
    press(page, "Hand in")
    press(page, "Submit")
    expect(page.get_by_role("region", name="An answer has not been sent")).to_be_visible()
    page.unroute("**/api/takes")
    page.reload()
    expect(page.get_by_role("region", name="Attempt 1")).to_contain_text("50")
    expect(page.get_by_role("row", name="Chief emotion")).to_contain_text("Tenderness")
    # The demo's own exercise on this track is still open.
    expect(page.get_by_text("The right answers are shown once")).to_be_visible()
    expect(page.get_by_role("link", name="Answer the questions")).to_have_count(0)
    audit(page)


def test_a_dance_is_filmed_while_its_track_plays(visit):
    page = visit("demo-student", "/homework")
    follow(page, "秧歌组合 Yangge combination")
    expect(page.get_by_role("list", name="Cue sheet")).to_contain_text("Cross step")
    follow(page, "Film or upload")
    page.context.grant_permissions(["camera", "microphone"])
    page.clock.install()
    press(page, "Start filming")
    expect(page.get_by_role("timer")).to_have_text("Ready…")
    page.clock.fast_forward(5000)
    page.wait_for_function("() => document.querySelector('audio').currentTime > 0.1")
    audit(page)
    page.locator("audio").evaluate("audio => audio.currentTime = audio.duration - 0.1")
    expect(page.get_by_role("region", name="Video 1").locator("video")).to_be_visible()
