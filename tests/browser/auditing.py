"""What every page owes its reader: nothing that axe objects to, and no sideways scrolling."""

from pathlib import Path

AXE = Path(__file__).parents[2] / "frontend/node_modules/axe-core/axe.min.js"
VIOLATIONS = """async (options) => (await axe.run({resultTypes: ["violations"], ...options})).violations.flatMap(
    rule => rule.nodes.map(node => `${location.pathname} ${rule.id}: ${node.html} ${node.failureSummary}`))"""


def faults_of(page):
    """The page must have been given `AXE`."""
    is_too_wide = page.evaluate("document.documentElement.scrollWidth") > page.viewport_size["width"]
    return page.evaluate(VIOLATIONS) + [f"{page.url} is wider than the screen"] * is_too_wide


def audit(page):
    assert faults_of(page) == []
