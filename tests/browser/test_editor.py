import re

import pytest
from playwright.sync_api import expect

from tests.browser.auditing import AXE, VIOLATIONS
from tests.browser.steps import expect_title, follow, log_in, press, submit_login


@pytest.fixture
def account(page, server):
    """A teacher in front of a new piece."""
    account = log_in(page, server, "teacher", "/library/new")
    expect(page.get_by_text("No errors or warnings.")).to_be_visible()
    return account


def text_of(page):
    return page.get_by_role("textbox", name="Jianpu text")


def notation_of(page):
    return page.get_by_role("region", name="Notation")


def write(page, text, *, drawn):
    text_of(page).fill(text)
    expect(notation_of(page)).to_contain_text(drawn)


def save(page, version):
    page.keyboard.press("ControlOrMeta+s")
    expect(page.get_by_text(f"Version {version} · Saved")).to_be_visible()


def selected(page):
    return page.evaluate("getSelection().toString()")


def test_markup_in_a_title_and_a_lyric_stays_text(page, account):
    title, word = "<img src=x onerror=alert(1)> {{title}}", "<b>la</b>"
    write(page, f"B: {title}\nQ: 1 2 3 4 |\nC: {{{word}}}", drawn=word)
    save(page, 1)
    expect_title(page, title)
    expect(notation_of(page)).to_contain_text(title)
    expect(page.locator("main img, main b")).to_have_count(0)


def test_click_on_a_note_selects_its_text_and_the_palette_changes_it(page, account):
    write(
        page, "B: 𠮷𠮷🎵\nQ: 1 2 3 7, |\nC: @ @ @ 末", drawn="末"
    )  # The title's characters count twice in JavaScript.
    word = notation_of(page).get_by_text("末").bounding_box()
    page.mouse.click(word["x"] + word["width"] / 2, word["y"] - 15)
    assert selected(page) == "7,"

    press(page, "Eighth")
    page.get_by_role("tab", name="Guzheng strokes").click()
    press(page, "Tuo 托")
    expect(text_of(page)).to_contain_text("3 7,/&tuo |")
    page.keyboard.press("ControlOrMeta+z")
    expect(text_of(page)).to_contain_text("3 7,/ |")


def test_error_keeps_the_last_notation_and_leads_to_its_place(page, account):
    write(page, "B: Kept\nQ: 1 2 3 4 |", drawn="Kept")
    text_of(page).fill("B: Broken\nQ: 1 2 [3 4 |")
    page.get_by_role("button", name="Line 2, bar 1").click()
    assert selected(page) == "["
    expect(notation_of(page)).to_contain_text("Kept")


def test_input_method_is_not_interrupted_by_the_notation(page, account):
    write(page, "Q: 1 2 3 4 |\nC: 好", drawn="好")
    keyboard = page.context.new_cdp_session(page)
    for spelt in ("m", "mo", "moli"):
        with page.expect_response("**/previews/sheet"):
            caret = {"selectionStart": len(spelt), "selectionEnd": len(spelt)}
            keyboard.send("Input.imeSetComposition", {"text": spelt, **caret})
    keyboard.send("Input.insertText", {"text": "茉莉"})
    expect(text_of(page)).to_have_text(re.compile("C: 好茉莉$"))
    expect(notation_of(page)).to_contain_text("莉")


def test_draft_survives_a_reload_and_a_login_and_is_for_its_writer_alone(page, server, account):
    write(page, "B: Half done\nQ: 1 2 |", drawn="Half done")
    page.reload()
    expect(page.get_by_role("note")).to_contain_text("Your unsaved draft")

    page.context.clear_cookies(name="sessionid")
    text_of(page).fill("B: Typed too late\nQ: 1 2 |")
    expect(page.locator("[name=username]")).to_be_visible()
    log_in(page, server, "teacher", "/library/new")
    expect(text_of(page)).to_contain_text("B: Untitled")

    page.context.clear_cookies(name="sessionid")
    page.reload()
    submit_login(page, account)
    expect(text_of(page)).to_contain_text("Typed too late")
    press(page, "Discard the draft")
    page.reload()
    expect(text_of(page)).to_contain_text("B: Untitled")


def test_conflict_keeps_both_edits(page, account):
    save(page, 1)
    expect(page).to_have_url(re.compile(r"/library/\d+/edit$"))
    other = page.context.new_page()
    other.goto(page.url)
    expect(other.get_by_role("note")).to_contain_text("The original stays as version 1")
    write(other, "B: Theirs\nQ: 1 2 |", drawn="Theirs")
    save(other, 2)

    write(page, "B: Mine\nQ: 3 4 |", drawn="Mine")
    press(page, "Save")
    press(page, "Save mine as version 3")
    expect(page.get_by_text("Version 3 · Saved")).to_be_visible()
    follow(page, "Back to the piece")
    expect_title(page, "Mine")


def test_two_sung_lines_are_taken_apart_and_played(page, account):
    write(page, 'B: Duet\nQ1"Women": 5 6 | 5 - |\nQ1.2: 3 4 | 3 - |', drawn="Duet")
    press(page, "Take Women apart")
    expect(text_of(page)).to_contain_text("Q2")
    with page.expect_response(lambda answer: "playback" in answer.url and len(answer.json()["parts"]) == 2):
        press(page, "Play")
    press(page, "Pause")


def test_templates_are_read_without_a_warning(page, account):
    for name, sign in {"Choir": "1=F", "Guzheng": "1=D"}.items():
        press(page, name)
        expect(notation_of(page).get_by_role("img", name=sign)).to_be_visible()
        expect(page.get_by_text("No errors or warnings.")).to_be_visible()


def test_editor_passes_axe(page, account):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(VIOLATIONS) == []
