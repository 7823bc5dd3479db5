"""Every page in the router, opened in Chromium from a real server, with its script already in the browser's cache."""

import re
from collections.abc import Iterator, Mapping

from playwright.sync_api import Browser, Page, sync_playwright

from benchmarks.timings import Cost, address
from mused.data_folder import DEMO_PASSWORD_FILE
from tests.browser.conftest import installed_browser
from tests.browser.routes import ROUTES
from tests.browser.steps import submit_login
from tests.live_server import Server

VISITORS = {
    "student": r"/($|homework|voice|progress|inbox|searches|transcriptions|guzheng|account|join)",
    "administrator": r"/(users|school|status|studies$)",
    "teacher": r"",
}
"""The first whose pattern fits opens the page."""
LOGINS = {"student": "demo-student", "administrator": "demo-admin", "teacher": "demo-teacher"}
TABS = {"/homework/:id/:tab?": [f"/homework/:id/{tab}" for tab in ("learn", "record", "takes", "teacher")]}
THINGS = {"library": "pieces", "link": "links", "survey": "questionnaires", "experiments": "studies"}
"""Where a page's address has another word than the API's."""
OTHER_THINGS = {
    "/classes/:id/rounds": {"classes": "conducting-class"},
    "/studies/experiments/:id/design": {"experiments": "designing"},
}

SETTLING = """
let changedAt = 0, awaited = 0;
const note = () => { changedAt = performance.now(); };
const plainFetch = fetch;
window.fetch = (...request) => (awaited++, plainFetch(...request).finally(() => { awaited--; note(); }));
// A task queued from an animation frame runs once that frame has been painted.
new MutationObserver(() => { note(); requestAnimationFrame(() => scheduler.postTask(note)); })
  .observe(document, { childList: true, subtree: true });
const isLoading = () => awaited || !document.querySelector("h1") || document.querySelector(".mantine-Loader-root");
window.settled = async () => {
  while (isLoading() || performance.now() < changedAt + 200) {
    if (performance.now() > 60000) throw new Error(`${location.href} never settled`);
    await new Promise((resume) => setTimeout(resume, 50));
  }
  const answers = performance.getEntriesByType("resource").filter((each) => each.initiatorType === "fetch");
  return { ms: changedAt, answers: answers.map((each) => each.toJSON()) };
};
"""
"""`settled()` answers once nothing is awaited and nothing has changed for 200 ms, with when the last change was."""


def measure(server: Server, things: Mapping[str, object], only: str) -> dict[str, dict[str, Cost]]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=installed_browser())
        pages = {role: _logged_in(browser, server, login) for role, login in LOGINS.items()}
        costs = {}
        for pattern in _patterns(pages["student"], only):
            role = next(role for role, fits in VISITORS.items() if re.match(fits, pattern))
            renamed = {word: things[name] for word, name in (THINGS | OTHER_THINGS.get(pattern, {})).items()}
            costs[pattern] = {role: _cost(pages[role], server.url + address(pattern, {**things, **renamed}))}
        return costs


def _logged_in(browser: Browser, server: Server, login: str) -> Page:
    page = browser.new_page(viewport={"width": 1280, "height": 844}, locale="en")
    page.add_init_script(SETTLING)
    page.goto(server.url)
    submit_login(page, (login, (server.data / DEMO_PASSWORD_FILE).read_text()))
    page.get_by_role("navigation").first.wait_for()
    return page


def _patterns(page: Page, only: str) -> Iterator[str]:
    for route in page.evaluate(ROUTES):
        yield from (pattern for pattern in TABS.get(route, [route]) if re.search(only, pattern))


def _cost(page: Page, url: str) -> Cost:
    """Of a second visit, since the first fills the cache. A page that the API refuses is an error."""
    for _ in range(2):
        page.goto(url)
        visit = page.evaluate("settled()")
    if refused := [each["name"] for each in visit["answers"] if each["responseStatus"] >= 400]:
        raise LookupError(f"{url} needs another visitor or thing, as it was refused {refused}.")
    return Cost(visit["ms"], len(visit["answers"]), sum(each["decodedBodySize"] for each in visit["answers"]) / 1000)
