"""Takes the README's pictures, of a new demo school, into docs/images. It shows the frontend as it was last built.

python -m benchmarks.screenshots
"""

import io
import tempfile
from dataclasses import dataclass
from pathlib import Path

from PIL import Image
from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from tests.browser.conftest import installed_browser
from tests.browser.steps import submit_login
from tests.live_server import ROOT, Server, serving

IMAGES = ROOT / "docs" / "images"
PHONE: ViewportSize = {"width": 390, "height": 844}
DESKTOP: ViewportSize = {"width": 1280, "height": 900}
PIXEL_RATIO = 1.5
"""The README shows each at about half its size, so this is sharp on a dense screen too."""
WEBP_QUALITY = 85
PAINTING_MS = 2_000
"""Notation and charts are drawn a little after the last request."""


@dataclass(frozen=True)
class Shot:
    name: str
    login: str
    path: str  # What stands in braces comes from `things`.
    screen: ViewportSize
    locale: str = "en-GB"
    scroll_px: int = 0


SHOTS = (
    Shot("feedback", "demo-student", "/homework/{sung}/takes", PHONE, scroll_px=260),
    Shot("hum", "demo-student", "/searches/{search}", PHONE),
    Shot("marking", "demo-teacher", "/marking?assignment={sung}", DESKTOP),
    Shot("fingering", "demo-teacher", "/library/{piece}/fingering?instrument=guzheng", DESKTOP, "zh-CN"),
    Shot("dance", "demo-teacher", "/dance/tracks/{track}", DESKTOP),
)


def main() -> None:
    IMAGES.mkdir(exist_ok=True)
    with (
        tempfile.TemporaryDirectory() as folder,
        serving(Path(folder), "--demo") as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=installed_browser())
        ids = things(*(logged_in(browser, server, login, PHONE, "en") for login in ("demo-student", "demo-teacher")))
        for shot in SHOTS:
            page = logged_in(browser, server, shot.login, shot.screen, shot.locale)
            page.goto(shot.path.format(**ids), wait_until="networkidle")
            page.wait_for_timeout(PAINTING_MS)
            page.evaluate("(top) => scrollTo({ top, behavior: 'instant' })", shot.scroll_px)
            file = IMAGES / f"{shot.name}.webp"
            Image.open(io.BytesIO(page.screenshot())).save(file, quality=WEBP_QUALITY, method=6)
            print(f"{file.relative_to(ROOT)}: {file.stat().st_size / 1000:.0f} kB")
            page.close()


def logged_in(browser: Browser, server: Server, login: str, screen: ViewportSize, locale: str) -> Page:
    page = browser.new_page(
        base_url=server.url, viewport=screen, locale=locale, device_scale_factor=PIXEL_RATIO, reduced_motion="reduce"
    )
    page.goto("/")
    submit_login(page, (login, server.demo_password))
    page.get_by_role("navigation").first.wait_for()
    return page


def things(student: Page, teacher: Page) -> dict[str, object]:
    return {
        "sung": id_of(student, "/api/homework", "All in unison"),
        "search": student.request.get("/api/searches").json()["results"][0]["id"],
        "piece": id_of(teacher, "/api/pieces?q=凤阳花鼓", "凤阳花鼓"),
        "track": id_of(teacher, "/api/tracks", "Yangge"),
    }


def id_of(page: Page, route: str, title: str) -> object:
    return next(item["id"] for item in page.request.get(route).json()["results"] if title in item["title"])


if __name__ == "__main__":
    main()
