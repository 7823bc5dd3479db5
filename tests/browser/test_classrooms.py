import re

from playwright.sync_api import expect

from tests.browser.steps import create_class, fill, follow, log_in, press


def add_student(page, number, outcome):
    press(page, "Add student")
    fill(page, {"Student number": number, "Name": "学生甲"})
    press(page, "Add")
    expect(page.get_by_role("dialog").get_by_role("status")).to_contain_text(outcome)
    press(page, "Close")


def test_newcomer_joins_with_a_code_and_an_existing_student_by_invitation(new_page, server):
    desk, newcomer, invited = new_page(), new_page(), new_page()
    create_class(desk, server, "Guzheng B")
    add_student(desk, "00770003", "has a new account")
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
    expect(desk.get_by_role("list", name="Students").get_by_role("link")).to_have_text(["学生乙", "学生甲", username])
