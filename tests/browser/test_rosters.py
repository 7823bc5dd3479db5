from playwright.sync_api import expect

from tests.browser.steps import choose_files, create_class, file_named, fill, follow, press


def test_a_refused_file_is_replaced_by_pasted_text_whose_columns_are_chosen(page, server):
    create_class(page, server, "Choir")
    follow(page, "Import a roster")
    tab = page.get_by_role("link", name="Students", exact=True)
    expect(tab).to_be_focused()
    expect(tab).to_have_attribute("aria-current", "page")
    choose_files(page, "Choose files", file_named("list.csv", "学号,姓名\n2.02401E+11,示例甲".encode("gbk")))
    expect(page.get_by_role("alert")).to_contain_text("Row 2: Excel has turned")
    press(page, "Start again")
    fill(page, {"Or paste from a spreadsheet": "00770001\t示例甲\n00770002\t示例甲"})
    press(page, "Preview")
    page.get_by_label("Student number").select_option("#A")
    page.get_by_label("Full name").select_option("#B")
    expect(page.get_by_role("list", name="Students in the list")).to_contain_text("00770002")
    press(page, "Import 2 students")
    follow(page, "See the students")
    expect(page.get_by_role("list", name="Students")).to_contain_text("00770001")
