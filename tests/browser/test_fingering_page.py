from playwright.sync_api import expect

from tests.browser.steps import follow, log_in, press

TUNE = "B: Finger study\nD: D\nP: 4/4\nQ: 5, 5 3 5 | 4 - 7, - ||"


def test_a_teacher_corrects_a_fingering_and_saves_it(page, server):
    with server.client("teacher") as client:
        piece = client.post("/api/pieces", json={"jianpu": TUNE, "shared": True}).json()
    log_in(page, server, "teacher", f"/library/{piece['id']}")
    follow(page, "Fingering")
    about = page.get_by_role("status").filter(has_text="Bar 1 ·")

    press(page, "Next note")
    expect(about).to_contain_text("string 13 · Gou")
    for key in ("4", "ArrowRight", "q", "z"):
        page.keyboard.press(key)
    expect(about).not_to_contain_text("Your mark")
    expect(page.get_by_text("Your mark 1")).to_be_visible()

    expect(page.get_by_text("Your draft is kept")).to_be_visible()
    page.route("**/changes", lambda route: route.abort(), times=1)
    page.keyboard.press("k")
    expect(page.get_by_role("button", name="Try again")).to_be_visible()
    follow(page, "Finger study")
    expect(page.get_by_role("dialog")).to_contain_text("have not reached the server")
    page.keyboard.press("Escape")
    press(page, "Try again")

    press(page, "Save as my copy")
    press(page, "Show the strings")
    press(page, "Play")
    expect(page.locator("[data-string='9'] polyline")).to_be_attached()

    follow(page, "Fingering")
    press(page, "Next note")
    expect(about).to_have_text("Your mark · Bar 1 · right hand · string 13 · Da 打")
