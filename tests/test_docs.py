"""The manual's links lead somewhere, and what it quotes is still there."""

import re
from urllib.parse import unquote

import pytest

from tests.live_server import ROOT

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
GUIDES = {"guides": "en", "zh": "zh"}


def name_of(page):
    return page.relative_to(ROOT).as_posix()


def prose_of(page):
    return re.sub(r"(?ms)^```.*?^```", "", page.read_text(encoding="utf-8"))


def anchors_of(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", prose_of(page))
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links_of(page):
    """Each relative link and picture, as a path and an anchor."""
    for link in re.findall(r'(?:\]\(|src=")(?!\w+:)([^)"]+)', re.sub(r"`[^`\n]*`", "", prose_of(page))):
        path, _, anchor = unquote(link).partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=name_of)
def test_every_link_and_anchor_resolves(page):
    broken = [
        f"{path}#{anchor}"
        for path, anchor in links_of(page)
        if not path.exists() or (anchor and anchor not in anchors_of(path))
    ]
    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {path for path, _ in links_of(ROOT / "README.md")} == {ROOT / "README.md"}


@pytest.mark.parametrize("page", [page for page in PAGES if page.parent.name in GUIDES], ids=name_of)
def test_what_a_guide_sets_in_bold_is_a_label_on_the_page(page):
    files = ROOT.glob(f"frontend/src/**/strings/{GUIDES[page.parent.name]}.ts")
    strings = "".join(file.read_text(encoding="utf-8") for file in files)
    labels = {" ".join(label.split()) for label in re.findall(r"\*\*([^*]+)\*\*", prose_of(page))}
    assert [label for label in labels if f'"{label}"' not in strings] == []


def test_every_shipped_weights_file_has_a_card():
    cards = re.findall(r"(?m)^\| Files? \| `(\S+)`: (.*)", prose_of(ROOT / "docs" / "models.md"))
    named = {f"{folder}/{name.partition('.')[0]}" for folder, files in cards for name in re.findall(r"`(\S+)`", files)}
    engine = ROOT / "mused_engine"
    assert named == {file.relative_to(engine).with_suffix("").as_posix() for file in engine.glob("**/weights/*.*")}
