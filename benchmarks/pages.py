"""How long people wait on the pages: in Chromium, against a real embedded server with a built frontend.

python -m benchmarks.pages [script] [hum] [keystroke] [library]
"""

import gzip
import json
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice, product
from pathlib import Path
from random import Random

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks import DATA
from benchmarks.parts import parser_of
from benchmarks.reference import SOURCES
from benchmarks.search import LISTS
from benchmarks.timings.inputs import NOTES_PER_LINE, song
from tests.browser.conftest import installed_browser
from tests.browser.steps import choose_files, file_named, log_in, script_bytes
from tests.live_server import MUSED, Server, environment, serving

HUMS = 30
KEYSTROKES = 30
KEYSTROKE_GAP_MS = 150
SETTLING_MS = 1500
NOTES = 2_000
PIECES = 20_000
REQUESTS = 20

STOPWATCH = """([event, selector]) => {
  window.lap = new Promise((resolve, reject) => {
    setTimeout(reject, 20000, `${selector} did not follow the ${event}`);
    addEventListener(event, ({ timeStamp }) => {
      const isThere = () => document.querySelector(selector) !== null;
      const wasThere = isThere();
      const watcher = new MutationObserver((changes) => {
        const nodes = changes.flatMap(({ target, addedNodes }) => [target, ...addedNodes]);
        if (!nodes.some((node) => node.closest?.(selector)) && isThere() === wasThere) return;
        watcher.disconnect();
        // A task queued from an animation frame runs once that frame has been painted.
        requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now() - timeStamp)));
      });
      watcher.observe(document.body, { childList: true, attributes: true, subtree: true });
    }, { capture: true, once: true });
  });
}"""
"""Times from the next `event` to the painting of what `selector` matches, once it has appeared or changed."""


def main() -> None:
    reports = {"script": report_script, "hum": report_hum, "keystroke": report_keystroke, "library": report_library}
    parts = parser_of(__doc__, reports).parse_args().parts
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder)) as server, sync_playwright() as playwright:
        server.set_up()
        browser = playwright.chromium.launch(executable_path=installed_browser())
        for name in parts:
            reports[name](server, browser)
            for context in browser.contexts:
                context.close()


def open_page(browser: Browser, width: int, locale: str = "en") -> Page:
    return browser.new_page(viewport={"width": width, "height": 844}, locale=locale)


def summary(times_ms: list[float]) -> str:
    slow_ms = statistics.quantiles(times_ms, n=10)[-1]
    return f"median {statistics.median(times_ms):.0f} ms, 90th percentile {slow_ms:.0f} ms, of {len(times_ms)}"


def add_to_library(server: Server, *paths: Path) -> None:
    command = [*MUSED, "library", "add", *map(str, paths)]
    subprocess.run(command, env=environment(server.data), check=True, capture_output=True)


def melody_list(name: str) -> Path:
    return DATA / "singing" / "melodies" / f"{name}.jsonl.gz"


def report_script(server: Server, browser: Browser) -> None:
    for locale, path in product(("en", "zh"), ("/", "/homework")):
        page = open_page(browser, 390, locale)
        log_in(page, server, "student", path)
        page.wait_for_selector("h1")
        print(f"A student's login and {path} ({locale}): {script_bytes(page) / 1000:.0f} kB of gzipped script")


def report_hum(server: Server, browser: Browser) -> None:
    add_to_library(server, *map(melody_list, LISTS))
    paths = [Path(row["file"]) for row in SOURCES.hums("test")]
    page = open_page(browser, 390)
    log_in(page, server, "student")
    times_ms = []
    for path in Random(0).sample(paths, 1 + HUMS):
        page.evaluate(STOPWATCH, ["change", "article"])
        choose_files(page, "Upload", file_named(path.name, path.read_bytes()))
        times_ms.append(page.evaluate("lap"))
        page.wait_for_load_state("networkidle")
        page.go_back()
    print(f"Upload to result: {summary(times_ms[1:])}; the first after the import {times_ms[0]:.0f} ms")


def report_keystroke(server: Server, browser: Browser) -> None:
    page = open_page(browser, 1280)
    log_in(page, server, "teacher", "/library/new")
    page.get_by_role("textbox").fill(song(NOTES // NOTES_PER_LINE))
    page.get_by_role("region", name="Notation").get_by_text("Long song").wait_for()
    music = page.get_by_role("application")
    for place, share in {"start": 0, "middle": 0.5, "end": 0.99}.items():
        page.wait_for_timeout(SETTLING_MS)
        music.click(position={"x": 100, "y": 40 + share * music.evaluate("music => music.offsetHeight")})
        page.keyboard.press("ArrowLeft")  # to the start of the note that the click selected
        page.wait_for_timeout(SETTLING_MS)
        times_ms = []
        # Each key adds a note or takes it away, which changes the lines' breaks and moves the words along.
        for key in ["5", "Backspace"] * (KEYSTROKES // 2):
            page.evaluate(STOPWATCH, ["keydown", "[role=application] svg"])
            page.keyboard.press(key)
            times_ms.append(page.evaluate("lap"))
            page.wait_for_timeout(KEYSTROKE_GAP_MS)
        print(f"Keystroke to painted notation, at the {place} of {NOTES:,} notes: {summary(times_ms)}")


def report_library(server: Server, browser: Browser) -> None:
    with server.client("student") as client, tempfile.TemporaryDirectory() as folder:
        filler = Path(folder, "filler.jsonl")
        missing = PIECES - client.get("/api/pieces").json()["count"]
        filler.write_text("\n".join(islice(renamed_songs(), missing)), encoding="utf-8")
        add_to_library(server, filler)
        count = client.get("/api/pieces").json()["count"]
        queries = {
            "first page": "?",
            "last page": "?page=last",
            "newest first": "?order=newest",
            "search in Chinese": "?q=茉莉",
            "search in pinyin": "?q=shange",
            "search that finds nothing": "?q=nocturne",
            "filter": "?key=D&metre=2/4&scoring=melody",
            "the filters on offer": "/filters?",
        }
        for name, query in queries.items():
            times_ms = []
            for _ in range(REQUESTS):
                start = time.perf_counter()
                client.get(f"/api/pieces{query}&page_size=20").raise_for_status()
                times_ms.append(1000 * (time.perf_counter() - start))
            print(f"Library of {count:,}, {name}: {summary(times_ms)}")


def renamed_songs() -> Iterator[str]:
    """The anthology's Chinese songs again and again, each time under new ids."""
    songs = [json.loads(line) for line in gzip.decompress(melody_list("anthology").read_bytes()).splitlines()]
    for number, tune in enumerate(cycle(songs)):
        yield json.dumps(tune | {"id": f"filler-{number}"})


if __name__ == "__main__":
    main()
