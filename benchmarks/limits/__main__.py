"""Every limit on input, just under and just over, on Linux: `python -m benchmarks.limits [WORD...]`.

The files are synthetic. Each goes through a command, or through what a job calls, in a process of its own. A case
fails if its outcome is not the expected one, if it needs more memory than the cap, or if a refusal is slow.
"""

import argparse
import json
import os
import resource
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.limits.cases import CASES, Case

CAP_MB = 1200
"""Of resident memory. The system stops a process that so much as reserves three times this."""
QUICK_S = 5
"""CPU seconds for a refusal, with Python's start."""

MAKING_THE_DATA_FOLDER = Case("", "mused.cli library add", ".jps", lambda file: None, "score_empty")

CHILD = """
import atexit, resource, sys
from pathlib import Path
resource.setrlimit(resource.RLIMIT_DATA, (3 * {cap_mb} << 20,) * 2)
atexit.register(lambda: print(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0], file=sys.stderr))
from {module} import main
main()
"""


def measure(case: Case, folder: Path) -> tuple[str, float, int]:
    """The outcome, CPU seconds and peak megabytes."""
    path = folder / f"input{case.suffix}"
    with path.open("wb") as file:
        case.write(file)
    module, *arguments = case.command.split()
    command = [sys.executable, "-c", CHILD.format(cap_mb=CAP_MB, module=module), *arguments, str(path), "--json"]
    environment = {**os.environ, "MUSED_DATA": str(folder / "data"), "DATABASE_URL": "", "REDIS_URL": ""}
    started_s = _children_cpu_s()
    run = subprocess.run(command, capture_output=True, env=environment, text=True)
    path.unlink()
    *complaints, peak_kb = run.stderr.splitlines() or [""]
    if not run.stdout or not peak_kb.isdecimal():
        return f"crashed: {complaints[-1] if complaints else run.returncode}", _children_cpu_s() - started_s, 0
    result = json.loads(run.stdout.splitlines()[-1])
    outcome = result["error"]["code"] if result["status"] == "error" else "read"
    return outcome, _children_cpu_s() - started_s, int(peak_kb) >> 10


def _children_cpu_s() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the cases whose names hold one of these")
    words = parser.parse_args().words or [""]
    failures = 0
    with tempfile.TemporaryDirectory() as folder:
        measure(MAKING_THE_DATA_FOLDER, Path(folder))
        for case in CASES:
            if any(word in case.name for word in words):
                outcome, cpu_s, peak_mb = measure(case, Path(folder))
                failed = outcome != case.expected or peak_mb > CAP_MB or (outcome != "read" and cpu_s > QUICK_S)
                print(f"{case.name:56}{cpu_s:6.1f} s{peak_mb:5} MB  {outcome}{'  FAILED' * failed}", flush=True)
                failures += failed
    sys.exit(bool(failures))


if __name__ == "__main__":
    main()
