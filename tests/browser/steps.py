"""What a person does on the page, for tests to share."""

import numpy as np
from playwright.sync_api import expect

from mused_engine.score.melody import NOTE, Melody

PITCHES = [60, 60, 67, 67, 69, 69, 67, 65, 65, 64, 64, 62, 62, 60, 67, 67, 65, 65, 64, 64, 62]
SECONDS = np.tile([0.4] * 6 + [0.8], 3)
TWINKLE = Melody(np.array(list(zip(SECONDS.cumsum() - SECONDS, SECONDS, PITCHES, strict=True)), NOTE))


def answer(response):
    return response.raise_for_status().json()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def follow(page, name):
    page.get_by_role("link", name=name, exact=True).click()


def fill(page, fields):
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)


def expect_title(page, title):
    expect(page.get_by_role("heading", level=1)).to_have_text(title)


def submit_login(page, account):
    username, password = account
    page.locator("[name=username]").fill(username)
    page.locator("[name=password]").fill(password)
    page.keyboard.press("Enter")


def log_in(page, server, role, path="/"):
    """Arrives at `path` as a new user, and returns their username and password."""
    account = server.account(role)
    page.goto(server.url + path)
    submit_login(page, account)
    expect(page.get_by_role("navigation").first).to_be_visible()
    return account


def create_class(page, server, name):
    log_in(page, server, "teacher", "/classes")
    press(page, "New class")
    fill(page, {"Name": name})
    press(page, "Create")
    expect_title(page, name)


def choose_bars(page, first, last):
    """In a form's notation, by keyboard."""
    page.locator("form [tabindex='0']").first.focus()
    for key in ["ArrowRight"] * first + ["Enter"] + ["ArrowRight"] * (last - first) + ["Enter"]:
        page.keyboard.press(key)


def record(page, *, seconds):
    press(page, "Start humming")
    expect(page.get_by_role("timer")).to_be_visible()
    page.wait_for_timeout(1000 * seconds)
    press(page, "Stop and search")


def choose_files(page, button, files):
    with page.expect_file_chooser() as chooser:
        page.get_by_role("button", name=button).click()
    chooser.value.set_files(files)


def file_named(name, content):
    return {"name": name, "mimeType": "application/octet-stream", "buffer": content}


def script_bytes(page):
    """Of every script that the page has loaded, as the server sent it."""
    page.wait_for_load_state("networkidle")
    loaded = page.evaluate("performance.getEntriesByType('resource').map((entry) => entry.toJSON())")
    return sum(entry["encodedBodySize"] for entry in loaded if entry["name"].endswith(".js"))
