from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.steps import choose_files, submit_login

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async () => (await axe.run()).violations.flatMap(
    rule => rule.nodes.map(node => `${location.pathname} ${rule.id}: ${node.html} ${node.failureSummary}`))"""
PAGES = {
    "/": "main li",
    "/library": "main li",
    "/library/1": "main [role=application] svg",
    "/library/import": "main button",
    "/users": "main li",
    "/account": "form",
}


@pytest.mark.parametrize(
    ("width", "locale", "scheme", "upload"), [(320, "en", "light", "Upload"), (1280, "zh", "dark", "上传录音")]
)
def test_every_page_passes_axe_and_fits_the_screen(new_page, server, hum_file, width, locale, scheme, upload):
    page = new_page(viewport={"width": width, "height": 800}, locale=locale, color_scheme=scheme)
    page.add_init_script(path=AXE)
    violations = []

    def audit_once_showing(selector):
        expect(page.locator(selector).first).to_be_visible()
        violations.extend(page.evaluate(VIOLATIONS))
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.url

    page.goto(server.url)
    audit_once_showing("form")
    submit_login(page, server.account("administrator"))
    choose_files(page, upload, hum_file)
    audit_once_showing("article")
    for path, selector in PAGES.items():
        page.goto(server.url + path)
        audit_once_showing(selector)
    assert violations == []
