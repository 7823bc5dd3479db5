from playwright.sync_api import expect

from tests.browser.steps import choose_files, file_named, log_in, press
from tests.live_server import wait_until
from tests.tunes import hummed

AGREE = "Let the hums I confirm improve the search"


def test_student_agrees_on_confirming_and_a_teacher_resets_what_was_learned(new_page, server):
    student, teacher = new_page(), new_page()
    log_in(student, server, "student")
    choose_files(student, "Upload", file_named("hum.wav", hummed("ode-to-joy")))
    best = student.get_by_role("article").first
    press(best, "That's the one")
    expect(best.get_by_role("switch", name=AGREE)).not_to_be_checked()
    with student.expect_response("**/me/search-training"):
        best.get_by_role("switch", name=AGREE).click()

    address = best.get_by_role("link").first.get_attribute("href")
    log_in(teacher, server, "teacher", address)
    count = teacher.get_by_text("1 singer has shared a hum of this tune.")
    training = server.url + address.partition("?")[0].replace("library", "api/pieces") + "/search-training"
    wait_until(lambda: teacher.request.get(training).json()["singers"])  # The page does not wait for the job.
    teacher.reload()
    expect(count).to_be_visible()
    press(teacher, "Reset search training")
    press(teacher.get_by_role("dialog"), "Delete")
    expect(count).to_be_hidden()

    student.goto(f"{server.url}/account")
    expect(student.get_by_role("switch", name=AGREE)).to_be_checked()
    with student.expect_response("**/me/search-training"):
        student.get_by_role("switch", name=AGREE).click()
    expect(student.get_by_role("switch", name=AGREE)).not_to_be_checked()
