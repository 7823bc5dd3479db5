from playwright.sync_api import expect

from tests.browser.steps import expect_title, fill, follow, log_in, press, submit_login


def test_administrator_adds_a_teacher_who_chooses_a_password(new_page, server):
    office = new_page(viewport={"width": 1280, "height": 800})
    log_in(office, server, "administrator", "/users")
    press(office, "Add user")
    fill(office, {"Name": "<b>古筝</b>老师", "Username": "guzheng"})
    office.get_by_label("Role").select_option("Teacher")
    press(office, "Create")
    link = office.get_by_label("One-time link", exact=True).input_value()
    press(office, "Close")
    expect(office.get_by_role("button", name="Add user")).to_be_focused()

    phone = new_page()
    phone.goto(link)
    fill(phone, {"Password": "password"})
    press(phone, "Save and log in")
    expect(phone.get_by_role("alert")).to_contain_text("too common")
    fill(phone, {"Password": "twenty-one strings"})
    press(phone, "Save and log in")
    expect(phone.get_by_role("navigation").get_by_role("link")).to_have_text(
        ["Classes", "Hum", "Library", "Inbox", "Account"]
    )
    phone.goto(link)
    expect_title(phone, "This link cannot be used")

    office.get_by_role("searchbox").fill("古筝")
    expect(office.get_by_role("listitem")).to_have_text(["<b>古筝</b>老师guzheng · Teacher"])
    press(office, "Edit guzheng")
    office.get_by_role("switch", name="Can log in").uncheck()
    press(office, "Save")
    expect(office.get_by_role("listitem")).to_contain_text("Switched off")
    phone.goto(server.url)
    expect_title(phone, "Welcome")


def test_language_follows_the_browser_then_the_account(new_page, server):
    page = new_page(locale="zh-CN")
    page.goto(server.url)
    submit_login(page, ("nobody", "not a password"))
    expect(page.get_by_role("alert")).to_have_text("用户名或密码不正确。")
    expect(page.locator("html")).to_have_attribute("lang", "zh-Hans")
    page.get_by_text("English").click()
    expect(page.get_by_role("alert")).to_contain_text("password is wrong")

    account = log_in(page, server, "student", "/account")
    page.get_by_text("中文").click()
    expect_title(page, "我的")

    elsewhere = new_page()
    elsewhere.goto(f"{server.url}/no/such/page")
    submit_login(elsewhere, account)
    expect_title(elsewhere, "页面不存在")


def test_user_changes_name_and_password(page, server):
    username, password = log_in(page, server, "student")
    follow(page, "Account")
    fill(page, {"Name": "Alto 2"})
    press(page, "Save")
    expect(page.get_by_text("Saved.")).to_be_visible()
    expect(page.get_by_label("Name", exact=True)).to_have_value("Alto 2")
    fill(page, {"Current password": password, "New password": "a slower tempo"})
    press(page, "Change password")
    expect(page.get_by_text("Your password has been changed.")).to_be_visible()
    press(page, "Log out")
    expect_title(page, "Welcome")
    submit_login(page, (username, "a slower tempo"))
    expect_title(page, "Hum a tune")


def test_newcomer_is_offered_a_first_step_and_the_skip_link_stays_on_the_page(page, server):
    log_in(page, server, "student")
    follow(page, "Join a class")
    expect_title(page, "Homework")
    follow(page, "Hum")
    expect_title(page, "Hum a tune")
    page.get_by_role("link", name="Skip to the content").press("Enter")
    expect(page.get_by_role("heading", name="Hum a tune")).to_be_focused()
    assert page.url == f"{server.url}/"
