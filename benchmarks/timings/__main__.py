"""Writes docs/timings.md, or the named parts of it: `python -m benchmarks.timings`."""

import statistics
import tempfile
from pathlib import Path

from benchmarks.parts import parser_of
from benchmarks.timings import SCALES, commands, pages
from benchmarks.timings.processes import build_school, each_scale, school_copy, time_commands, time_routes
from benchmarks.timings.tables import costs_table, pair, table, write
from tests.live_server import serving

STARTS = 3


def start_section(schools: Path, only: str) -> str:
    ready_s = []
    for scale in SCALES:
        with school_copy(scale, schools) as (folder, _):
            ready_s.append(statistics.median(commands.start_up_s(folder) for _ in range(STARTS)))
    with school_copy(SCALES[0], schools) as (folder, _):
        helps = [
            [f"`{line}`, the slowest help: CPU", f"{s:.2f}"] for line, s in commands.slowest_help_s(folder).items()
        ]
    return table(["", "Seconds"], [["`serve` until it is healthy: clock", pair(ready_s[0], ready_s[1], 1)], *helps])


def commands_section(schools: Path, only: str) -> str:
    small, large = each_scale(time_commands, schools, only)
    rows = ([f"`{line}`", pair(small[line], large[line], 1)] for line in sorted(large, key=large.get, reverse=True))
    left_out = (f"- {reason}" for reason in commands.LEFT_OUT.values())
    return "\n".join([table(["Command", "CPU seconds"], rows), "", "Left out:", "", *left_out])


def pages_section(schools: Path, only: str) -> str:
    costs = []
    for scale in SCALES:
        with school_copy(scale, schools) as (folder, things), serving(folder) as server:
            costs.append(pages.measure(server, things, only))
    return costs_table(["Page", "Opened by", "Clock ms", "Requests", "kB of answers"], *costs)


def routes_section(schools: Path, only: str) -> str:
    return costs_table(["Route", "Called by", "CPU ms", "Queries", "kB"], *each_scale(time_routes, schools, only))


SECTIONS = {"start": start_section, "commands": commands_section, "pages": pages_section, "routes": routes_section}


def main() -> None:
    parser = parser_of(__doc__, SECTIONS)
    parser.add_argument("--only", default="", help="Print only the rows that match this, and write nothing.")
    parser.add_argument("--folder", help="Keep the two schools here, so that the next run need not make them.")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        schools = Path(arguments.folder or scratch)
        if not (schools / f"{SCALES[-1]}.things").exists():
            each_scale(build_school, schools)
        for part in arguments.parts:
            print(section := SECTIONS[part](schools, arguments.only), flush=True)
            if not arguments.only:
                write({part.capitalize(): section})


if __name__ == "__main__":
    main()
