import re

from playwright.sync_api import expect

from tests.browser.steps import expect_title, fill, follow, log_in, press, submit_login


def create_class(page, server, name):
    log_in(page, server, "teacher", "/classes")
    press(page, "New class")
    fill(page, {"Name": name})
    press(page, "Create")
    expect_title(page, name)


def add_student(page, number, outcome):
    press(page, "Add student")
    fill(page, {"Student number": number, "Name": "学生甲"})
    press(page, "Add")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text(outcome)
    press(page, "Close")


def test_student_logs_in_with_a_slip_and_chooses_a_password(new_page, server):
    desk, phone = new_page(), new_page()
    create_class(desk, server, "Choir A")
    add_student(desk, "00770001", "has a new account")
    press(desk, "Login slips")
    press(desk, "Make 1 slip")
    expect(desk.get_by_role("button", name="Print")).to_be_visible()
    desk.emulate_media(media="print")
    expect(desk.get_by_role("dialog")).to_be_hidden()
    expect(desk.get_by_role("article")).to_contain_text("一次性密码 One-time password")

    phone.goto(f"{server.url}/classes")
    submit_login(phone, desk.get_by_role("definition").all_inner_texts())
    fill(phone, {"New password": "a slower tempo"})
    press(phone, "Save and continue")
    expect(phone.get_by_role("listitem")).to_contain_text("Choir A")


def test_newcomer_joins_with_a_code_and_an_existing_student_by_invitation(new_page, server):
    desk, newcomer, invited = new_page(), new_page(), new_page()
    create_class(desk, server, "Guzheng B")
    username, _ = log_in(invited, server, "student")
    add_student(desk, username, "asked to accept")
    invited.goto(f"{server.url}/classes")
    press(invited, "Accept")
    expect(invited.get_by_role("listitem")).to_contain_text("Guzheng B")

    follow(desk, "Join code")
    press(desk, "Make a code")
    code = desk.get_by_text(re.compile(r"^[A-Z0-9]{4} [A-Z0-9]{4}$")).inner_text()
    newcomer.goto(server.url)
    follow(newcomer, "I have a join code")
    fill(newcomer, {"Join code": code.lower()})
    press(newcomer, "Continue")
    fill(newcomer, {"Your name": "学生乙", "Username": "00770002", "Password": "twenty-one strings"})
    press(newcomer, "Create account and join")
    newcomer.wait_for_url("**/homework")

    follow(desk, "Guzheng B")
    expect(desk.get_by_role("list", name="Students").get_by_role("link")).to_have_text(["学生乙", username])
