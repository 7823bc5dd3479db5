import re
import uuid

from playwright.sync_api import expect

from tests.browser.steps import choose_files, expect_title, file_named, fill, follow, log_in, press, submit_login
from tests.live_server import Client
from tests.sounds import played
from tests.synth import wav_bytes


def test_teacher_makes_a_vocabulary_and_tags_by_ear(page, server):
    username, password = account = server.account("teacher")
    with Client(server.url) as client:
        client.get("/api/session")
        client.post("/api/session", json={"username": username, "password": password})
        music = wav_bytes(played("flute", 0))
        declared = {"purpose": "recording", "name": "flute", "size_bytes": len(music)}
        recording = client.put(f"/api/uploads/{uuid.uuid4()}", params=declared, content=music).json()["recording"]
        track = client.post("/api/tracks", json={"title": "Flute", "recording": recording["id"], "shared": False})
        client.finished(f"/api/tracks/{track.json()['id']}")
    page.goto(f"{server.url}/dance/vocabularies")
    submit_login(page, account)
    expect(page.get_by_role("listitem").filter(has_text="Ethnic style")).to_contain_text("Untrained")

    press(page, "New vocabulary")
    fill(page, {"Name": "Props", "Labels": "Fan、Ribbon\n"})
    press(page, "Create")
    expect(page.get_by_role("button", name="Train", exact=True)).to_be_disabled()
    follow(page, "Tag tracks")
    press(page, "Fan")
    press(page, "Undo")
    expect(page.get_by_role("button", name="Undo")).to_be_hidden()
    press(page, "Ribbon")
    expect(page.get_by_role("status").filter(has_text=": Ribbon")).to_be_visible()

    follow(page, "Props")
    expect(page.get_by_role("listitem").filter(has_text="Ribbon")).to_contain_text("1 track tagged, 2 more needed")
    expect(page.get_by_role("listitem").filter(has_text="Fan")).to_contain_text("0 tracks tagged")


def test_teacher_cuts_a_track_out_of_a_lesson(page, server):
    lesson = played("bass", 0, seconds=14)
    lesson.samples[: 6 * lesson.rate] = 0
    log_in(page, server, "teacher", "/dance/lessons")
    choose_files(page, "up to 3 hours and 2\u00a0GB", file_named("Monday.wav", wav_bytes(lesson)))
    follow(page, "Monday")
    expect_title(page, "Monday")

    page.get_by_text("Silence 0:0").click()
    page.get_by_role("button", name="Cut out: Silence").click()
    page.get_by_role("group", name="Start").get_by_role("button", name="+2 s").click()
    for _ in range(5):
        page.get_by_role("group", name="End").get_by_role("button", name="+2 s").click()
    fill(page, {"Title": "Warm-up"})
    press(page, "Make a track of 0:12")

    link = page.get_by_role("link", name="Warm-up")
    expect(link).to_have_attribute("href", re.compile("^/dance/tracks/"))
    # The server is shared, and so is the track.
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    track = link.get_attribute("href").removeprefix("/dance")
    assert page.request.delete(f"{server.url}/api{track}", headers={"X-CSRFToken": token}).status == 204
