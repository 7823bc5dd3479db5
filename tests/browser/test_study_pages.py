from playwright.sync_api import expect

from tests.browser.auditing import AXE, audit
from tests.browser.steps import choose_files, file_named, follow, press, submit_login
from tests.browser.test_homework import answer
from tests.live_server import PASSWORD

PRE_TESTS, NOISE, EFFECT = [50, 55, 61, 64, 70, 72], [1, -1, 0, 1, -1, 0], 25


def go_on(page, step, warning=""):
    press(page, step)
    dialog = page.get_by_role("dialog")
    expect(dialog).to_contain_text(warning)
    press(dialog, step)
    expect(dialog).to_be_hidden()


def import_scores(page, test, scores):
    rows = "".join(f"{number};{score}\n" for number, score in scores.items())
    choose_files(page, "Excel or CSV", file_named("scores.csv", f"number;{test}\n{rows}".encode()))
    expect(page.get_by_text(f"imported for {len(scores)} students")).to_be_visible()


def test_a_small_study_goes_from_its_design_to_a_report_that_claims_only_a_hint(server, page, new_page):
    with server.client("teacher") as teacher:
        classes = f"/api/classes/{answer(teacher.post('/api/classes', json={'name': 'Beginners'}))['id']}"
        code = answer(teacher.put(f"{classes}/code", json={"hours": 1}))["open"]["code"]
        own = answer(teacher.get("/api/session"))["user"]["username"]
        # Only the first logs in, since hashing passwords would take longer than the study.
        with server.client("student") as student:
            student.post(f"/api/join/{code}").raise_for_status()
            numbers = [answer(student.get("/api/session"))["user"]["username"], *(f"{own}-{n}" for n in range(5))]
        for number in numbers[1:]:
            answer(teacher.post(f"{classes}/students", json={"number": number, "name": number}))

        page.add_init_script(path=AXE)
        page.goto(f"{server.url}/studies/experiments/new")
        submit_login(page, (own, PASSWORD))
        press(page, "Use the guzheng template")
        page.get_by_label("Beginners").check()
        expect(page.get_by_text("With 6 students, this is the chance")).to_be_visible()
        expect(page.get_by_text("At best the report will give a hint")).to_be_visible()
        audit(page)
        page.get_by_label("Scores from elsewhere").check()
        press(page, "Save the design")
        go_on(page, "Invite the students", "The design is frozen")

        phone = new_page(locale="zh-CN")
        phone.goto(server.url)
        submit_login(phone, (numbers[0], PASSWORD))
        expect(phone.get_by_text("Lots decide whether you practise")).to_be_visible()
        press(phone, "我同意参加")
        expect(phone.get_by_text("你已同意参加")).to_be_visible()
        study = f"/api/studies/{page.url.rpartition('/')[2]}"
        for one in answer(teacher.get(f"{study}/tracking"))["students"]:
            answer(teacher.post(f"{study}/students/{one['student']}/consent", json={"guardian": "A Guardian"}))
        go_on(page, "Start the pre-test")
        pre_tests = dict(zip(numbers, PRE_TESTS, strict=True))
        import_scores(page, "pre", dict(list(pre_tests.items())[:-1]))
        go_on(page, "Close the pre-test", f"One student still lacks a test score{numbers[-1]}")
        import_scores(page, "pre", pre_tests)
        go_on(page, "Draw the groups now", "There is no second draw")
        expect(page.get_by_text("drawn with the seed")).to_be_visible()
        audit(page)

        go_on(page, "Start the post-test")
        tracking = answer(teacher.get(f"{study}/tracking"))
    shown = {one["username"]: one["arm"] == tracking["flow"]["arms"][1]["arm"] for one in tracking["students"]}
    gains = [EFFECT * shown[number] + noise for number, noise in zip(numbers, NOISE, strict=True)]
    import_scores(page, "post", {number: pre_tests[number] + gain for number, gain in zip(numbers, gains, strict=True)})
    phone.get_by_text("你已同意参加").click()
    go_on(phone, "退出实验")
    go_on(page, "Close the post-test")
    go_on(page, "End the study")

    expect(page.get_by_text("“Feedback” may differ from “Control”, but this is only a hint.")).to_be_visible()
    assert sorted(page.get_by_role("row", name="Analysed").first.get_by_role("cell").all_inner_texts()) == ["2", "3"]
    audit(page)
    with page.expect_download() as download:
        follow(page, "Download as CSV")
    exported = download.value.path().read_text(encoding="utf-8-sig")
    assert (len(exported.splitlines()), own in exported) == (1 + 5, False)
