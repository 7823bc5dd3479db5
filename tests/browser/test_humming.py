import re

from playwright.sync_api import expect

from tests.browser.listening import LISTEN, pitches_heard
from tests.browser.steps import (
    choose_files,
    expect_title,
    file_named,
    fill,
    follow,
    log_in,
    press,
    record,
    submit_login,
)
from tests.tunes import hummed

WATCH_MICROPHONE = """
    const open = navigator.mediaDevices.getUserMedia.bind(navigator.mediaDevices);
    navigator.mediaDevices.getUserMedia = async (constraints) => {
        window.asked = constraints;
        return (window.stream = await open(constraints));
    };
"""


def best_match(page):
    return page.get_by_role("article").first


def unsent(page):
    return page.get_by_role("region", name="A recording has not been sent")


def test_newcomer_sets_up_hums_and_finds_the_song(page, fresh_server):
    page.goto(fresh_server.url)
    expect_title(page, "Almost ready")
    page.goto(fresh_server.setup_link)
    fill(page, {"Username": "head", "Password": "five tones in a row"})
    press(page, "Create account")

    record(page, seconds=8)
    expect_title(page, "Here is your tune")
    expect(best_match(page).get_by_role("heading")).to_contain_text("Twinkle")
    expect(best_match(page).get_by_role("img", name="Your hum drawn over")).to_be_visible()
    expect(best_match(page).get_by_role("img", name="Sheet music")).to_be_visible()
    press(best_match(page), "Play from here")
    press(best_match(page), "Stop")
    press(best_match(page), "That's the one")
    expect(best_match(page).get_by_role("button", pressed=True)).to_be_visible()

    follow(page, "Hum again")
    expect(page.get_by_role("listitem")).to_contain_text(re.compile("Twinkle.*Confirmed"))
    page.get_by_role("link", name="Twinkle").click()
    press(page, "Delete this search")
    press(page, "Delete")
    expect(page.get_by_text("Tunes that you hum will be listed here.")).to_be_visible()


def test_match_plays_and_opens_from_the_bar_that_was_hummed(page, server):
    fetched = []
    page.on("request", lambda request: fetched.append(request.url.rpartition("/")[2]))
    page.add_init_script(LISTEN)
    log_in(page, server, "student")
    choose_files(page, "Upload", file_named("hum.wav", hummed("jasmine-flower", start_s=14.55, seconds=12)))
    expect(page.get_by_role("img", name="Sheet music")).to_have_count(3)
    assert (fetched.count("sheet"), fetched.count("playback")) == (3, 0)

    press(best_match(page), "Play from here")
    assert pitches_heard(page, 2) == [70, 70]
    follow(best_match(page), "Open at bar 9")
    expect_title(page, "Jasmine Flower")
    expect(page.get_by_role("group", name="Player")).to_contain_text("0:14 / ")


def test_microphone_check_asks_for_raw_sound_and_lets_go(page, server):
    page.add_init_script(WATCH_MICROPHONE)
    log_in(page, server, "student")
    press(page, "Check microphone")
    expect(page.get_by_text("The level is good.")).to_be_visible()
    expect(page.get_by_role("img", name="Your pitch").locator("path").last).to_have_attribute("d", re.compile("L"))
    raw = {"echoCancellation": False, "noiseSuppression": False, "autoGainControl": False}
    assert page.evaluate("asked") == {"audio": raw, "video": False}

    follow(page, "Library")
    expect_title(page, "Library")
    assert page.evaluate("stream.getTracks().map(track => track.readyState)") == ["ended"]


def test_refused_microphone_says_what_to_do_and_upload_still_works(new_page, server, hum_file):
    page = new_page(permissions=[])
    log_in(page, server, "student")
    press(page, "Start humming")
    expect(page.get_by_role("alert")).to_contain_text("allow the microphone for this site")
    choose_files(page, "Upload", hum_file)
    expect(best_match(page)).to_contain_text("Twinkle")


def test_wechat_is_told_to_open_a_browser(new_page, server):
    page = new_page(permissions=[], user_agent="Mozilla/5.0 (iPhone) Mobile MicroMessenger/8.0")
    log_in(page, server, "student")
    press(page, "Start humming")
    expect(page.get_by_role("alert")).to_contain_text("Open in Browser")


def test_failed_upload_keeps_the_recording_through_a_reload(page, server):
    log_in(page, server, "student")
    page.route("**/api/searches", lambda route: route.abort(), times=1)
    record(page, seconds=1)
    expect(unsent(page)).to_contain_text("MusEd cannot be reached")

    page.reload()
    press(unsent(page), "Send again")
    follow(page, "Hum again")
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.reload()
    expect(page.get_by_role("listitem")).to_have_count(1)
    expect(unsent(page)).to_have_count(0)


def test_expired_session_keeps_the_recording_for_its_owner_only(page, server, hum_file):
    owner = log_in(page, server, "student")
    expect(page.get_by_text("Tunes that you hum will be listed here.")).to_be_visible()
    page.context.clear_cookies(name="sessionid")
    choose_files(page, "Upload", hum_file)
    expect(page.get_by_role("alert")).to_contain_text("Your session has ended")

    submit_login(page, server.account("student"))
    expect(page.get_by_text("Tunes that you hum will be listed here.")).to_be_visible()
    expect(unsent(page)).to_have_count(0)
    follow(page, "Account")
    press(page, "Log out")
    expect_title(page, "Welcome")

    submit_login(page, owner)
    press(unsent(page), "Send again")
    expect(best_match(page)).to_contain_text("Twinkle")


def test_unusable_files_are_refused_in_chinese(new_page, server, tmp_path):
    page = new_page(locale="zh-CN")
    log_in(page, server, "student")
    expect(page.get_by_text("最长 60 秒，最大 100 MB")).to_be_visible()
    video = tmp_path / "课堂.mov"
    with video.open("wb") as file:
        file.truncate(100 * 2**20 + 1)
    choose_files(page, "上传录音", video)
    expect(page.get_by_role("alert")).to_have_text("“课堂.mov”超过了 100 MB 的大小上限。")

    choose_files(page, "上传录音", file_named("voice.amr", b"\x02#!SILK_V3" + bytes(100)))
    expect(page.get_by_role("alert")).to_contain_text("微信语音")
