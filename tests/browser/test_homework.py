import numpy as np
import pytest
from playwright.sync_api import expect

from mused_engine.audio.decode import Audio
from mused_engine.score.formats import read_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from tests.browser.steps import choose_files, expect_title, fill, follow, press, submit_login
from tests.live_server import PASSWORD
from tests.synth import wav_bytes
from tests.tunes import jianpu

BARS, SPEED = (1, 4), 1.5
FLAT_NOTE = 4  # The first of bar 2.


@pytest.fixture(scope="module")
def hum_file(tmp_path_factory):
    """Here the microphone hears the passage an octave down, with one wrong note, after waiting for the count-in."""
    score = read_score(jianpu("twinkle-twinkle").encode(), "tune.jps").score
    take = sing(passage_of(score, bars=BARS, speed=SPEED), wrong={FLAT_NOTE: -2}, semitones=-12)
    path = tmp_path_factory.mktemp("microphone") / "take.wav"
    path.write_bytes(wav_bytes(Audio(np.pad(take.samples, (take.rate * 3 // 2, 4 * take.rate)), take.rate)))
    return path


@pytest.fixture
def teacher(server):
    with server.client("teacher") as client:
        yield client


def answer(response):
    return response.raise_for_status().json()


@pytest.fixture
def assignment(teacher):
    classroom = answer(teacher.post("/api/classes", json={"name": "Choir"}))
    (found,) = answer(teacher.get("/api/pieces", params={"q": "Twinkle"}))["results"]
    (version,) = answer(teacher.get(f"/api/pieces/{found['id']}"))["versions"]
    music = {"version": version["id"], "first_bar": BARS[0], "last_bar": BARS[1], "speed": SPEED}
    terms = {"classroom": classroom["id"], "kind": "singing", "title": "Opening", "max_attempts": 1}
    return answer(teacher.post("/api/assignments", json=terms | music))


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


def test_student_sings_sees_verdicts_submits_and_reads_the_mark(page, teacher, student, assignment):
    open_studio(page)
    press(page, "Start recording")
    expect(page.get_by_role("img", name="Your pitch against the written notes")).to_be_in_viewport()
    expect(page.get_by_role("img", name="Sheet music")).to_be_in_viewport()
    expect(page.get_by_role("button", name="Stop recording")).to_be_in_viewport(ratio=1)

    take = page.get_by_role("region", name="Take 1")  # The recording has stopped by itself.
    expect(take).to_contain_text("13 of 14 notes were right.")
    flat = take.get_by_role("application").get_by_text("▼")
    flat.evaluate("sign => sign.scrollIntoView({block: 'center'})")
    flat.click(force=True)
    expect(take.get_by_role("status").filter(has_text="cents below")).to_contain_text("Bar 2 · Flat")
    press(take, "Bar 2")
    expect(page.get_by_role("button", name="Loop", pressed=True)).to_be_visible()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()

    page.get_by_role("tab", name="My takes").click()
    press(page, "Submit this take")
    expect(page.get_by_role("dialog")).to_contain_text("This is your last attempt.")
    press(page, "Submit")
    expect(page.get_by_text("0 attempts left")).to_be_visible()

    (work,) = answer(teacher.get("/api/work", params={"assignment": assignment["id"]}))["results"]
    answer(teacher.put(f"/api/work/{work['id']}/mark", json={"take": work["take"], "mark": 77}))
    answer(teacher.post(f"/api/work/{work['id']}/comments", json={"text": "Aim higher.", "bar": 2}))
    page.get_by_role("link", name="Inbox").click()
    follow(page, "Marked: Opening")
    expect(page.get_by_text("Your teacher's mark is 77 out of 100.")).to_be_visible()
    fill(page, {"Write to your teacher": "I will."})
    press(page, "Send")
    expect(page.get_by_role("list", name="Comments").get_by_role("listitem")).to_contain_text(
        ["Aim higher.", "I will."]
    )
    assert answer(student.get("/api/inbox/unread")) == {"unread": 0}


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
