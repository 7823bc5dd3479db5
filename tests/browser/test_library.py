import io
import zipfile

from playwright.sync_api import expect

from mused_engine.score.midi.events import MAX_MIDI_BYTES
from mused_engine.score.reading import MAX_SCORE_BYTES
from mused_engine.zips import MAX_UNPACKED_BYTES
from tests.browser.steps import choose_files, expect_title, file_named, follow, log_in, press

TITLE = "<img src=x onerror=alert(1)> {{title}} 练习曲"
JIANPU = f"B: {TITLE}\nD: G\nP: 3/4\nQ: 1 4 7 | 3 6 2 | 5 - 4 | 7 3 6 | 2 5 7 | 1 - - |\n"


def test_teacher_imports_finds_and_deletes_a_piece_whose_title_is_markup(page, server):
    log_in(page, server, "teacher", "/library")
    follow(page, "Import")
    files = [file_named("study.txt", JIANPU.encode()), file_named("broken.mid", b"MThd")]
    choose_files(page, "Choose files", files)
    report = page.get_by_role("list", name="Report").get_by_role("listitem")
    expect(report).to_contain_text(["Not imported", "1 piece added"])

    follow(page.get_by_role("main"), "Library")
    page.get_by_role("searchbox").fill("onerror lianxiqu")
    expect(page.get_by_role("listitem")).to_have_count(1)
    follow(page, TITLE)
    expect_title(page, TITLE)

    address = page.url
    press(page, "Delete")
    expect(page.get_by_role("dialog")).to_contain_text(TITLE)
    press(page.get_by_role("dialog"), "Delete")
    expect_title(page, "Library")
    page.goto(address)
    expect_title(page, "There is nothing here")


def test_private_zip_gives_a_short_report_with_its_failure_first(page, server):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for number in range(30):
            archive.writestr(f"drill{number}.txt", f"D: {'D' if number else 'Bb'}\nP: 2/4\nQ: 1 2 | 3 - |")
        archive.writestr("readme.txt", "Hello")
    log_in(page, server, "teacher", "/library/import")
    limits = page.get_by_role("button", name="Choose files")
    expect(limits).to_contain_text(
        f"{MAX_SCORE_BYTES >> 20} MB, a MIDI file {MAX_MIDI_BYTES >> 20} MB, and a zip {MAX_UNPACKED_BYTES >> 20} MB"
    )
    page.get_by_label("Only me").check()
    choose_files(page, "Choose files", file_named("drills.zip", packed.getvalue()))
    report = page.get_by_role("list", name="Report").get_by_role("listitem")
    expect(report).to_have_count(20)
    expect(report.first).to_contain_text("readme.txt")
    press(page, "Show more (11 left)")
    expect(report).to_have_count(31)

    follow(page, "See the new pieces")
    expect(page.get_by_text("30 pieces", exact=True)).to_be_visible()
    page.get_by_label("Key").select_option(label="1=♭B")
    page.reload()
    expect(page.get_by_role("listitem")).to_contain_text(["drill0"])
    expect(page.get_by_role("listitem")).to_contain_text("Private")


def test_folk_collection_is_added_after_its_terms_and_removed(page, server):
    log_in(page, server, "teacher", "/library/import")
    row, dialog = page.get_by_role("listitem").filter(has_text="American fife"), page.get_by_role("dialog")
    press(row, "Add…")
    expect(dialog).to_contain_text("commercial use")
    dialog.get_by_role("checkbox").check()
    press(dialog, "Add to the library")
    expect(row).to_contain_text("185 in the library")
    press(row, "Remove")
    press(dialog, "Delete")
    expect(row).not_to_contain_text("in the library")


def test_student_pages_through_the_library_but_cannot_change_it(page, server):
    log_in(page, server, "student", "/library")
    first = page.get_by_role("listitem").first.get_by_role("link")
    title = first.inner_text()
    expect(page.get_by_role("link", name="Import")).to_have_count(0)
    press(page, "Next page")
    expect(first).not_to_have_text(title)

    title = first.inner_text()
    first.click()
    expect_title(page, title)
    expect(page.get_by_role("button", name="Delete")).to_have_count(0)
    page.go_back()
    expect(first).to_have_text(title)
