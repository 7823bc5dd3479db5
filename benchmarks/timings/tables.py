"""Writing docs/timings.md. Each table goes from the small input to the large."""

import re
from collections.abc import Iterable, Mapping, Sequence

from benchmarks import ROOT
from benchmarks.timings import Cost

PAGE = ROOT / "docs" / "timings.md"
PREAMBLE = """# Timings

`python -m benchmarks.timings` writes this page. Each cell goes from a small synthetic input to one ten times larger.
[Figures](figures.md#pages-and-commands) has the method.
"""

Costs = Mapping[str, Mapping[str, Cost]]


def pair(small: float, large: float, digits: int = 0) -> str:
    return f"{small:,.{digits}f} → {large:,.{digits}f}"


def table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * len(header), *rows))


def costs_table(header: Sequence[str], small: Costs, large: Costs) -> str:
    """The slowest first, each for the role that it is slowest for."""
    roles = {name: max(costs, key=costs.__getitem__) for name, costs in large.items()}
    rows = []
    for name, role in sorted(roles.items(), key=lambda each: -large[each[0]][each[1]].ms):
        ms, calls, kb = zip(small[name][role], large[name][role], strict=True)
        rows.append([f"`{name}`", role, pair(*ms), pair(*calls), pair(kb[0], kb[1], 1)])
    return table(header, rows)


def write(sections: Mapping[str, str]) -> None:
    """In place of those with the same headings."""
    written = PAGE.read_text(encoding="utf-8") if PAGE.exists() else ""
    kept = dict(re.findall(r"^## ([^\n]+)\n\n(.*?)\n+(?=^## |\Z)", written, re.MULTILINE | re.DOTALL))
    text = "".join(f"\n## {heading}\n\n{body}\n" for heading, body in (kept | dict(sections)).items())
    PAGE.write_text(PREAMBLE + text, encoding="utf-8")
