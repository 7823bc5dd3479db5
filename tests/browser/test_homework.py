import pytest
from playwright.sync_api import expect

from tests.browser.steps import answer, choose_files, expect_title, follow, press, submit_login
from tests.live_server import PASSWORD


@pytest.fixture
def teacher(server):
    with server.client("teacher") as client:
        yield client


@pytest.fixture
def assignment(teacher):
    classroom = answer(teacher.post("/api/classes", json={"name": "Choir"}))
    (found,) = answer(teacher.get("/api/pieces", params={"q": "Twinkle"}))["results"]
    (version,) = answer(teacher.get(f"/api/pieces/{found['id']}"))["versions"]
    terms = {"classroom": classroom["id"], "kind": "singing", "title": "Opening", "version": version["id"]}
    return answer(teacher.post("/api/assignments", json=terms))


@pytest.fixture
def student(server, teacher, assignment, page):
    """A member of the class, whose `page` has just logged in."""
    code = answer(teacher.put(f"/api/classes/{assignment['classroom']['id']}/code", json={"hours": 1}))["open"]["code"]
    with server.client("student") as client:
        client.post(f"/api/join/{code}").raise_for_status()
        client.user = answer(client.get("/api/session"))["user"]
        page.goto(server.url)
        submit_login(page, (client.user["username"], PASSWORD))
        expect_title(page, "Homework")
        yield client


def open_studio(page):
    follow(page, "Opening")
    follow(page, "Record or upload")


def test_take_outlives_a_dropped_network_and_a_reload_and_arrives_once(page, student):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    open_studio(page)
    press(page, "Start recording")
    expect(page.get_by_role("timer")).to_have_text("0:03")
    page.route("**/api/uploads/**", lambda route: route.abort())
    press(page, "Stop recording")
    unsent = page.get_by_role("region", name="A recording has not been sent")
    expect(unsent).to_be_visible()
    page.get_by_role("navigation").get_by_role("link", name="Homework").click()
    page.reload()
    expect(unsent).to_be_visible()

    page.route("**/api/takes", lose_the_answer, times=1)
    with page.expect_response("**/api/takes"):  # That of the second try.
        page.unroute("**/api/uploads/**")
        page.reload()
    expect(page.get_by_role("region", name="A recording")).to_have_count(0)
    assert answer(student.get("/api/takes"))["count"] == 1


def test_withheld_feedback_hides_the_live_pitch_and_the_verdicts(page, teacher, student, hum_file):
    answer(teacher.put(f"/api/feedback-policies/{student.user['id']}", json={"withheld": True}))
    open_studio(page)
    press(page, "Check microphone")
    expect(page.get_by_role("progressbar", name="Microphone level")).to_be_attached()
    expect(page.get_by_role("img", name="Your pitch")).to_have_count(0)
    choose_files(page, "Upload a file", hum_file)
    take = page.get_by_role("region", name="Take 1")
    expect(take.get_by_role("button", name="Play")).to_be_visible()
    expect(take.get_by_role("status")).to_have_count(0)
    expect(take).not_to_contain_text("score")
