"""What a student downloads before they can start."""

from playwright.sync_api import expect

from tests.browser.steps import expect_title, log_in, script_bytes, submit_login

MOST_SCRIPT_BYTES = 300_000


def test_login_and_homework_list_are_small_in_chinese_whose_strings_are_the_larger(new_page, demo):
    page = new_page(locale="zh-CN")
    page.goto(demo.url)
    submit_login(page, ("demo-student", demo.demo_password))
    page.wait_for_url("**/homework")
    expect(page.get_by_role("listitem").first).to_be_visible()
    assert 100_000 < script_bytes(page) < MOST_SCRIPT_BYTES


def test_login_and_hum_page_are_small_and_the_next_page_brings_its_own_strings(new_page, server):
    page = new_page(locale="zh-CN")
    log_in(page, server, "student")
    expect(page.get_by_role("heading", level=2)).to_be_visible()
    assert 100_000 < script_bytes(page) < MOST_SCRIPT_BYTES
    page.locator("nav [href='/library']").click()
    expect_title(page, "曲库")


def test_refusal_on_the_login_page_is_in_chinese(new_page, server):
    page = new_page(locale="zh-CN")
    page.goto(server.url)
    submit_login(page, ("nobody", "not the password"))
    expect(page.get_by_role("alert")).to_contain_text("密码")
