import numpy as np
import pytest
from playwright.sync_api import expect

from tests.browser.listening import LISTEN, notes_heard, pitches_heard
from tests.browser.steps import expect_title, follow, log_in, press

STUDY = "B: Study\nD: C\nP: 2/4\nJ: 240\nQ: 1 2 | 3 4 | 5 6 | 7 1' |\n"


def post(page, server, path, **body):
    token = next(cookie["value"] for cookie in page.context.cookies() if cookie["name"] == "csrftoken")
    response = page.request.post(server.url + path, data=body, headers={"X-CSRFToken": token})
    assert response.ok, response.text()
    return response.json()


@pytest.fixture
def study(page, server):
    """The path of a private piece, whose owner is logged in."""
    page.add_init_script(LISTEN)
    log_in(page, server, "teacher")
    return f"/library/{post(page, server, '/api/pieces', jianpu=STUDY)['id']}"


def open_piece(page, address):
    page.goto(address)
    expect(page.get_by_role("button", name="Tempo 240")).to_be_visible()
    expect(page.get_by_role("application")).to_be_visible()


def test_piece_plays_from_its_bar_at_the_chosen_pitch_and_tempo_and_lets_go(page, server, study):
    open_piece(page, f"{server.url}{study}?bar=3")
    press(page, "Tempo 240")
    press(page, "50%")
    press(page, "Sound")
    press(page, "Lower")
    press(page, "Play")
    notes = notes_heard(page, 4)
    assert [note["pitch"] for note in notes] == [66, 68, 70, 71]
    assert np.diff([note["when"] for note in notes]) == pytest.approx(0.5)
    page.wait_for_function("() => [...contexts].every(context => context.state === 'closed')")
    expect(page.get_by_role("button", name="Play", exact=True)).to_be_visible()


def test_chosen_bars_loop(page, server, study):
    open_piece(page, server.url + study)
    press(page, "Loop")
    page.get_by_role("application").click(position={"x": 130, "y": 30})
    expect(page.get_by_text("Looping bar 2.")).to_be_visible()
    press(page, "Play")
    assert pitches_heard(page, 5) == [64, 65, 64, 65, 64]


def test_playing_starts_from_a_chosen_note(page, server, study):
    open_piece(page, server.url + study)
    for key in [*["ArrowRight"] * 6, "Enter"]:
        page.get_by_role("application").press(key)
    press(page, "Play")
    assert pitches_heard(page, 3) == [69, 71, 72]


def test_print_holds_the_music_and_nothing_else(page, server, study):
    open_piece(page, server.url + study)
    page.emulate_media(media="print")
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    expect(page.get_by_text("Study", exact=True).filter(visible=True)).to_have_count(1)
    expect(page.get_by_role("application")).to_be_visible()
    expect(page.locator("a, button, input").filter(visible=True)).to_have_count(0)


def test_printed_staves_can_break_after_any_system(page, server, study):
    piece = post(page, server, "/api/pieces", jianpu=STUDY + "Q: 1 2 | 3 4 |\n" * 30)
    open_piece(page, f"{server.url}/library/{piece['id']}")
    page.get_by_text("Staff", exact=True).click()
    expect(page.locator(".vf-stavenote").first).to_be_visible()
    page.evaluate("dispatchEvent(new Event('beforeprint'))")
    clefs = page.locator("[data-index]").evaluate_all("all => all.map(one => one.querySelectorAll('.vf-clef').length)")
    assert len(clefs) > 2
    assert set(clefs) == {1}


def test_owner_shares_the_piece_and_downloads_an_older_version(page, server, study):
    post(page, server, f"/api{study.replace('library', 'pieces')}/versions", jianpu=STUDY + "Q: 1 - |\n", based_on=1)
    open_piece(page, server.url + study)
    page.get_by_label("Version").select_option("1")
    expect(page.get_by_role("note")).to_contain_text("This is version 1.")
    press(page, "Download")
    with page.expect_download() as download:
        page.get_by_role("menuitem", name="Jianpu text").click()
    assert (download.value.suggested_filename, download.value.path().read_text("utf-8-sig")) == ("Study.jps", STUDY)

    follow(page, "See the latest")
    page.get_by_role("switch").click()
    expect(page.get_by_text("Everyone can see it")).to_be_visible()
    press(page, "Delete")
    press(page.get_by_role("dialog"), "Delete")
    expect_title(page, "Library")
