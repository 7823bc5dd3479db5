"""A real browser on a real server. Every test also fails on a script error or a request to another origin."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.auditing import AXE
from tests.browser.steps import TWINKLE, submit_login
from tests.synth import hum, wav_bytes

COMMANDS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "microsoft-edge")
MAC_APPS = ("Google Chrome", "Chromium", "Microsoft Edge")
WINDOWS_ROOTS = ("PROGRAMFILES", "PROGRAMFILES(X86)", "LOCALAPPDATA")
WINDOWS_PROGRAMS = ("Google/Chrome/Application/chrome.exe", "Microsoft/Edge/Application/msedge.exe")
NO_BROWSER = (
    "The browser tests need Chromium, Chrome or Edge. Install one (on Debian: apt install chromium), "
    "or set MUSED_BROWSER to its path."
)
PATIENCE_MS = 20_000  # A busy CI machine may be slow; a passing test never waits this long.
UNWANTED_FEATURES = (
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,"  # Each window would draw these, which costs more than our page does.
    # Our list takes the place of Playwright's, and these are the ones that it switches off to keep tests steady.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,MediaRouter,PaintHolding"
)


def installed_browser():
    if chosen := os.environ.get("MUSED_BROWSER"):
        return shutil.which(chosen) or pytest.fail(f"MUSED_BROWSER is {chosen}, which is not a program.")
    places = [
        *COMMANDS,
        *(f"/Applications/{app}.app/Contents/MacOS/{app}" for app in MAC_APPS),
        *(Path(os.environ[root], exe) for root in WINDOWS_ROOTS if root in os.environ for exe in WINDOWS_PROGRAMS),
    ]
    return next(filter(None, (shutil.which(str(place)) for place in places)), None)


@pytest.fixture(scope="session", autouse=True)
def browser_path():
    """Automatic, so that a machine with no browser is told so before a server starts."""
    return installed_browser() or (pytest.fail if os.environ.get("CI") else pytest.skip)(NO_BROWSER)


@pytest.fixture(scope="session")
def hum_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("microphone") / "hum.wav"
    path.write_bytes(wav_bytes(hum(TWINKLE, semitones=-3, seconds=9)))
    return path


# Not for the whole session: while Playwright's event loop runs, Django refuses to use the database.
@pytest.fixture(scope="module")
def browser(browser_path, hum_file):
    """Its microphone hears `hum_file`."""
    flags = [
        "--use-fake-device-for-media-stream",
        f"--use-file-for-fake-audio-capture={hum_file}",
        "--deny-permission-prompts",
        f"--disable-features={UNWANTED_FEATURES}",
    ]
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=browser_path, args=flags)


@pytest.fixture
def new_page(browser):
    """Opens a phone-sized page with its own cookies. Keywords are those of Playwright's `new_context`."""
    faults = []

    def note_console(message):
        # Chromium logs every refusal by the API too, and tests cause those on purpose.
        refusal = message.text.startswith("Failed to load resource") and "/api/" in message.location["url"]
        if message.type == "error" and not refusal:
            faults.append(message.text)

    def note_request(request):
        origin = "/".join(request.frame.url.split("/")[:3])
        if not request.is_navigation_request() and not request.url.startswith((f"{origin}/", "blob:", "data:")):
            faults.append(f"request to {request.url}")

    def open_page(**options):
        defaults = {"viewport": {"width": 390, "height": 844}, "locale": "en-GB", "permissions": ["microphone"]}
        page = browser.new_context(**defaults | options).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", note_console)
        page.on("pageerror", faults.append)
        page.on("request", note_request)
        return page

    yield open_page
    for context in browser.contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(new_page):
    return new_page()


@pytest.fixture
def visit(new_page, demo):
    """Opens a page of the demo school as one of its people, ready to be audited."""

    def arrive(username, path):
        page = new_page()
        page.add_init_script(path=AXE)
        page.goto(demo.url + path)
        submit_login(page, (username, demo.demo_password))
        expect(page.get_by_role("navigation").first).to_be_attached()
        return page

    return arrive
