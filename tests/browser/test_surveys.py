from playwright.sync_api import expect

from tests.browser.steps import create_class, follow, press


def test_a_survey_goes_from_the_template_through_both_rounds_to_a_rubric(server, page, new_page):
    create_class(page, server, "Dance")
    page.goto(f"{server.url}/studies/surveys")
    for button in ("New survey", "Fill in the eleven dance factors"):
        press(page, button)
    expect(page.get_by_label("Title")).not_to_be_empty()
    for button in ("Create", "Open the selection round"):
        press(page, button)
    phone = new_page(locale="zh-CN")

    def open_link():
        phone.goto(server.url + "/survey/" + page.locator("a[href*='/survey/']").inner_text().rpartition("/")[2])

    def send():
        press(phone, "提交")
        expect(phone.get_by_text("你的答卷已收到")).to_be_visible()

    open_link()
    for factor in ("音乐节奏", "音乐旋律"):
        phone.get_by_label(factor).check()
    send()
    phone.reload()
    press(phone, "修改我的答卷")
    phone.get_by_label("健身效果").check()
    send()

    page.reload()
    expect(page.get_by_text("1 answer", exact=True)).to_be_visible()
    page.get_by_label("Melody").uncheck()
    press(page, "Open the weighting round")
    expect(page.get_by_text("Closed", exact=True)).to_be_visible()
    open_link()
    phone.get_by_label("舞蹈专家").check()
    for factor, weight in {"音乐节奏": "3", "健身效果": "1"}.items():
        phone.get_by_role("group", name=factor).get_by_label(weight).check()
    send()

    press(page, "Close the round")
    follow(page, "Set an assignment")
    page.locator("summary").get_by_text("Rubric", exact=True).click()
    press(page, "From a survey")
    page.get_by_role("menuitem", name="What makes a dance performance").click()
    expect(page.locator("input[value='Musical rhythm']")).to_be_visible()
    expect(page.locator("input[value='75']")).to_be_visible()
