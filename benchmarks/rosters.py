"""Time and memory of `mused roster`, on Linux: `python -m benchmarks.rosters`.

The files are synthetic: the largest lists that it accepts, and files made to exhaust it.
"""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from mused_engine.tables.limits import MAX_ROWS, MAX_TABLE_BYTES
from mused_engine.tables.writing import write_csv, write_xlsx
from tests.workbooks import raw_xlsx, xls

HEADER = ["序号", "学号", "姓名", "性别", "班级"]
MEASURED = """
import atexit, sys
from pathlib import Path
from mused.cli import main
atexit.register(lambda: print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0], file=sys.stderr))
main()
"""


def students(count: int) -> list[list[str]]:
    return [[str(row), f"{row:08}", f"示例{chr(0x4E00 + row % 5000)}", "女", "音乐学一班"] for row in range(count)]


FILES: dict[str, Callable[[], bytes]] = {
    "20,000 students, CSV": lambda: write_csv(HEADER, students(MAX_ROWS)),
    "20,000 students, XLSX": lambda: write_xlsx(HEADER, students(MAX_ROWS)),
    "20,001 students, CSV": lambda: write_csv(HEADER, students(MAX_ROWS + 1)),
    "20,001 students, XLSX": lambda: write_xlsx(HEADER, students(MAX_ROWS + 1)),
    "60,000 students, XLS": lambda: xls({"S": students(60_000)}),
    "10 MB of line breaks": lambda: b"\n" * MAX_TABLE_BYTES,
    "10 MB in one row": lambda: b"a," * (MAX_TABLE_BYTES // 2),
    "one cell at XFD1048576": lambda: raw_xlsx('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
    "column XFD filled": lambda: raw_xlsx('<row><c r="XFD1"><v>1</v></c></row>' * MAX_ROWS),
    "300 MB when unpacked": lambda: raw_xlsx(" " * 300 * 2**20),
    "a million empty cells": lambda: raw_xlsx(f"<row>{'<c/>' * 10**6}</row>"),
    "three million attributes": lambda: raw_xlsx("<row " + " ".join(f'a{n}=""' for n in range(3 * 10**6)) + "/>"),
    "one long string in every cell": lambda: raw_xlsx(
        '<row><c t="s"><v>0</v></c></row>' * MAX_ROWS, strings=f"<si><t>{'a' * 30_000}</t></si>"
    ),
}


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "roster")
        for name, make in FILES.items():
            path.write_bytes(make())
            start = time.perf_counter()
            run = subprocess.run([sys.executable, "-c", MEASURED, "roster", "--json", path], capture_output=True)
            seconds, result = time.perf_counter() - start, json.loads(run.stdout)
            outcome = result["error"]["code"] if "error" in result else result["status"]
            print(f"{name:32}{seconds:6.2f} s{int(run.stderr) >> 10:5} MB  {outcome}")


if __name__ == "__main__":
    main()
