"""A teacher at a desk and a student on a phone go from the registrar's list to the exported mark."""

import numpy as np
import pytest
from openpyxl import load_workbook
from playwright.sync_api import expect

from mused_engine.audio.decode import Audio
from mused_engine.score.formats import read_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from tests.browser.steps import (
    choose_bars,
    choose_files,
    create_class,
    expect_title,
    file_named,
    fill,
    follow,
    press,
    submit_login,
)
from tests.synth import wav_bytes
from tests.tunes import jianpu

ROSTER = "学号,姓名\n00990001,示例甲\n00990002,示例乙\n".encode("gbk")
BARS = (1, 4)
SET_BPM, WRITTEN_BPM = 150, 100
FLAT_NOTE = 4  # The first of bar 2.


@pytest.fixture(scope="module")
def hum_file(tmp_path_factory):
    """Here the microphone hears the passage an octave down, with one wrong note, after waiting for the count-in."""
    score = read_score(jianpu("twinkle-twinkle").encode(), "tune.jps").score
    take = sing(passage_of(score, bars=BARS, speed=SET_BPM / WRITTEN_BPM), wrong={FLAT_NOTE: -2}, semitones=-12)
    path = tmp_path_factory.mktemp("microphone") / "take.wav"
    path.write_bytes(wav_bytes(Audio(np.pad(take.samples, (take.rate * 3 // 2, 4 * take.rate)), take.rate)))
    return path


def test_a_sung_mark_travels_from_the_roster_to_the_export(new_page, server):
    desk, phone = new_page(viewport={"width": 1280, "height": 800}), new_page()
    create_class(desk, server, "Choir")
    slip = import_roster_and_print_slips(desk)
    assign_the_opening(desk)
    log_in_with_slip(phone, server, slip)
    sing_and_practise(phone)
    submit(phone)
    mark(desk, server)
    read_the_mark_and_reply(phone)
    assert exported_gradebook(desk) == [
        ("Student number", "Name", "Opening", "Opening (notes)"),
        ("00990001", "示例甲", 77, "Teacher's mark"),
        ("00990002", "示例乙", "Not due yet", None),
        (None, "Average of grades given", 77, None),
    ]


def import_roster_and_print_slips(desk):
    """Gives the first slip's username and password."""
    follow(desk, "Import a roster")
    choose_files(desk, "Choose files", file_named("名单.csv", ROSTER))
    press(desk, "Import 2 students")
    press(desk, "Print login slips")
    press(desk, "Make 2 slips")
    expect(desk.get_by_role("button", name="Print", exact=True)).to_be_visible()
    desk.emulate_media(media="print")
    expect(desk.get_by_role("dialog")).to_be_hidden()
    slip = desk.get_by_role("article").filter(has_text="示例甲").get_by_role("definition").all_inner_texts()
    desk.emulate_media(media="screen")
    press(desk, "Close")
    return slip


def assign_the_opening(desk):
    follow(desk, "Assignments")
    follow(desk, "New assignment")
    fill(desk, {"Piece": "twinkle"})
    desk.get_by_role("button", name="Twinkle").click()
    expect(desk.get_by_label("Tempo (bpm)")).to_have_value(str(WRITTEN_BPM))
    choose_bars(desk, *BARS)
    desk.get_by_text("Strictness, opening and attempts").click()
    fill(desk, {"Title": "Opening", "Tempo (bpm)": str(SET_BPM), "Most attempts (practice is never limited)": "1"})
    press(desk, "Assign")
    expect_title(desk, "Opening")
    expect(desk.get_by_text("Bars 1 to 4 · 150% of the written tempo")).to_be_visible()


def log_in_with_slip(phone, server, slip):
    phone.goto(server.url)
    submit_login(phone, slip)
    fill(phone, {"New password": "a slower tempo"})
    press(phone, "Save and continue")
    expect_title(phone, "Homework")


def sing_and_practise(phone):
    follow(phone, "Opening")
    follow(phone, "Record or upload")
    press(phone, "Start recording")
    expect(phone.get_by_role("img", name="Your pitch against the written notes")).to_be_in_viewport()
    expect(phone.get_by_role("img", name="Sheet music")).to_be_in_viewport()
    expect(phone.get_by_role("button", name="Stop recording")).to_be_in_viewport(ratio=1)

    take = phone.get_by_role("region", name="Take 1")  # The recording has stopped by itself.
    expect(take).to_contain_text("13 of 14 notes were right.")
    flat = take.get_by_role("application").get_by_text("▼")
    flat.evaluate("sign => sign.scrollIntoView({block: 'center'})")
    flat.click(force=True)
    expect(take.get_by_role("status").filter(has_text="cents below")).to_contain_text("Bar 2 · Flat")
    press(take, "Bar 2")
    expect(phone.get_by_role("button", name="Loop", pressed=True)).to_be_visible()
    expect(phone.get_by_role("button", name="Pause")).to_be_visible()


def submit(phone):
    phone.get_by_role("tab", name="My takes").click()
    press(phone, "Submit this take")
    expect(phone.get_by_role("dialog")).to_contain_text("This is your last attempt.")
    press(phone, "Submit")
    expect(phone.get_by_text("0 attempts left")).to_be_visible()


def mark(desk, server):
    desk.goto(server.url)
    expect(desk.get_by_role("navigation")).to_contain_text("1 unread")
    follow(desk, "Mark one take")
    expect_title(desk, "示例甲")
    expect(desk.get_by_role("navigation")).not_to_contain_text("unread")
    desk.keyboard.type("77c")
    desk.keyboard.type("Aim higher.\n")
    expect(desk.get_by_role("list", name="Comments")).to_contain_text("Aim higher.")
    press(desk, "Save and go on")
    expect(desk.get_by_text("Nothing is waiting to be marked.")).to_be_visible()


def read_the_mark_and_reply(phone):
    phone.get_by_role("link", name="Inbox").click()
    follow(phone, "Marked: Opening")
    expect(phone.get_by_text("Your teacher's mark is 77 out of 100.")).to_be_visible()
    fill(phone, {"Write to your teacher": "I will."})
    press(phone, "Send")
    comments = phone.get_by_role("list", name="Comments").get_by_role("listitem")
    expect(comments).to_contain_text(["Aim higher.", "I will."])
    expect(phone.get_by_role("navigation")).not_to_contain_text("unread")


def exported_gradebook(desk):
    """Each row's first two cells and last two."""
    follow(desk, "Classes")
    follow(desk, "Choir")
    follow(desk, "Gradebook")
    with desk.expect_download() as download:
        follow(desk, "Download as Excel")
    with download.value.path().open("rb") as file:
        return [(*row[:2], *row[-2:]) for row in load_workbook(file).active.values]
