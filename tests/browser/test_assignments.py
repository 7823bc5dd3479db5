import re

from playwright.sync_api import expect

from tests.apps.school import RUBRIC, TUNE, sung
from tests.browser.steps import choose_bars, choose_files, expect_title, file_named, fill, follow, log_in, press


def post(page, path, **body):
    """As the user who is logged in on the page."""
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    origin = "/".join(page.url.split("/")[:3])
    answer = page.request.post(f"{origin}/api/{path}", data=body, headers={"X-CSRFToken": token})
    assert answer.ok, answer.text()
    return answer.json()


def open_class(page, server, students):
    log_in(page, server, "teacher")
    classroom = post(page, "classes", name="Choir")["id"]
    for number, name in students.items():
        post(page, f"classes/{classroom}/students", number=number, name=name)
    return classroom, post(page, "pieces", jianpu=TUNE)


def read(page, server, path):
    return page.request.get(f"{server.url}/api/{path}").json()


def test_passage_is_assigned_from_its_piece_and_a_refusal_loses_nothing(page, server):
    _, piece = open_class(page, server, {"0701": "Singer One"})
    page.goto(f"{server.url}/library/{piece['id']}")
    follow(page, "Assign")
    expect(page.get_by_label("Tempo (bpm)")).to_have_value("120")
    choose_bars(page, 2, 4)
    fill(page, {"Tempo (bpm)": "90", "Instructions (optional)": "慢一点", "Due (optional)": "2020-01-01T16:00"})
    press(page, "Assign")
    expect(page.get_by_role("alert")).to_contain_text("due time must come after")

    fill(page, {"Due (optional)": "2099-01-01T16:00"})
    press(page, "Assign")
    expect_title(page, "Study")
    expect(page.get_by_text(re.compile("2099, (16:00|4:00.PM)"))).to_be_visible()
    [saved] = read(page, server, "assignments")["results"]
    assert [saved[name] for name in ("first_bar", "last_bar", "speed", "instructions")] == [2, 4, 0.75, "慢一点"]


def test_uploaded_takes_are_matched_to_students_and_marked_by_keyboard(new_page, server):
    page = new_page(viewport={"width": 1280, "height": 800})
    classroom, piece = open_class(page, server, {"0801": "测试甲", "0802": "测试乙", "0803": "测试乙"})
    terms = {"kind": "singing", "title": "Study", "version": piece["versions"][0]["id"], "rubric": RUBRIC}
    assignment = post(page, "assignments", classroom=classroom, **terms)["id"]
    page.goto(f"{server.url}/assignments/{assignment}/upload")
    choose_files(page, "drop", [file_named(name, sung()) for name in ("测试甲.wav", "0802.wav", "测试乙.wav")])
    press(page, "Hand in 2 takes")
    page.get_by_role("group", name="测试乙.wav").get_by_role("combobox").select_option(label="测试乙 (0803)")
    expect(page.get_by_text("2 of 3 handed in")).to_be_visible()
    press(page, "Hand in one take")
    follow(page, "Mark them")

    def expect_ready_at(place):
        """Keys do nothing under a dialog, or while the last student's work is still on the desk."""
        expect(page.get_by_label("Go to a student")).to_have_value(str(place))
        expect(page.locator("[role=dialog], main [inert]")).to_have_count(0)
        expect(page.get_by_role("button", name="Accept")).to_be_visible()

    expect_title(page, "测试甲")
    expect_ready_at(0)
    page.keyboard.type("53c")
    page.keyboard.type("breathe at 4\n")
    expect(page.get_by_role("list", name="Comments")).to_contain_text("breathe at 4")
    follow(page, "Back to the assignment")
    press(page, "Stay")
    expect_ready_at(0)
    page.keyboard.press("n")
    expect_ready_at(1)
    page.keyboard.press("a")
    expect_ready_at(2)
    page.keyboard.type("9\n")
    expect(page.get_by_text("Give a number from 0 to 6.")).to_be_visible()
    page.keyboard.type("1.52\n")
    expect(page.get_by_text("Nothing is waiting to be marked.")).to_be_visible()

    first, second, third = read(page, server, f"work?assignment={assignment}")["results"]
    assert (first["mark"], second["mark"], third["mark"]) == (80, round(second["auto_score"]), 35)
    page.get_by_text("Do the automatic scores agree").click()
    expect(page.get_by_text("One mark is the automatic score itself")).to_be_visible()
