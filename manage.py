#!/usr/bin/env python3
"""MusEd's command line in a clone. It sets up `.venv` first, when that is missing or out of date.

Until then only the standard library is at hand. `python3 manage.py test` runs all the tests; `--help` lists the rest.
"""

from __future__ import annotations

import hashlib
import os
import re
import sqlite3
import subprocess
import sys
import venv
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import NoReturn

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")

# What an installation is made from. Python code is not among them, since it runs from the clone.
APP_SOURCES = ["pyproject.toml", "requirements.txt", "hatch_build.py", "frontend/*.*", "frontend/src/**/*.*"]
TOOL_SOURCES = ["requirements-dev.txt"]

# One more than the cores, since browser tests mostly wait. Each starts servers of its own, so over four gain little.
SIDE_BY_SIDE = ["--numprocesses", str(min((os.cpu_count() or 1) + 1, 4))]

TORCH_CPU_INDEX = "https://download.pytorch.org/whl/cpu"
PIP_INSTALL = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check"]


def install_cpu_torch(python: str | Path) -> None:
    """On Linux PyPI's torch brings gigabytes of CUDA, so take PyTorch's CPU build. The image is built with this too.

    Whoever has told pip where packages come from is obeyed. If this fails, the next step installs PyPI's build.
    """
    if sys.platform != "linux":
        return
    settings = subprocess.run([python, "-m", "pip", "config", "list"], capture_output=True, text=True).stdout
    if re.search(r"^[^=]*(index-url|find-links|no-index)=", settings, re.MULTILINE):
        return
    [torch] = re.findall(r"^torch==\S+", (ROOT / "requirements.txt").read_text(encoding="utf-8"), re.MULTILINE)
    pip = [python, *PIP_INSTALL, "--retries", "1", "--no-deps", "--index-url", TORCH_CPU_INDEX, torch]
    if subprocess.call(pip, stdout=sys.stderr):
        print("PyTorch's CPU build is out of reach, so the much larger standard build is used.", file=sys.stderr)


def install(name: str, sources: list[str], *pip_arguments: str) -> None:
    """Run pip, unless it has already run on these very files."""
    files = sorted(file for pattern in sources for file in ROOT.glob(pattern) if file.is_file())
    digest = hashlib.sha256(b"".join(bytes(file) + file.read_bytes() for file in files)).hexdigest()
    stamp = VENV / f"{name}.installed"

    def installed() -> bool:
        return PYTHON.exists() and stamp.exists() and stamp.read_text() == digest

    if installed():
        return
    print(f"Setting up MusEd's {name} in .venv. The first time takes a few minutes.", file=sys.stderr)
    with one_at_a_time():
        if installed():
            return
        # PYTHON is a link, which leads nowhere once the Python that made it has been upgraded or removed.
        if not (PYTHON.exists() and list(VENV.glob("*/pip*"))):
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
        if sources is APP_SOURCES:
            install_cpu_torch(PYTHON)
        if subprocess.call([PYTHON, *PIP_INSTALL, *pip_arguments], cwd=ROOT, stdout=sys.stderr):
            sys.exit("Set-up failed: see the messages above. Running the command again carries on from here.")
        stamp.write_text(digest)


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Two pips at once would break `.venv`. SQLite has the standard library's only lock that works everywhere."""
    with closing(sqlite3.connect(ROOT / ".venv.lock", timeout=1)) as lock:
        while not lock.in_transaction:  # Short waits, because Ctrl+C cannot interrupt one.
            try:
                lock.execute("BEGIN EXCLUSIVE")
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                    raise
        yield


def test(pytest_arguments: list[str]) -> int:
    """With arguments, run only the Python tests that they select."""
    install("test tools", TOOL_SOURCES, "--requirement", "requirements-dev.txt")
    frontend = 0 if pytest_arguments else subprocess.call([PYTHON, ROOT / "hatch_build.py", "test"])
    return subprocess.call([PYTHON, "-m", "pytest", *(pytest_arguments or SIDE_BY_SIDE)], cwd=ROOT) or frontend


def main(arguments: list[str]) -> NoReturn:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"MusEd needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    install("app", APP_SOURCES, "--editable", ".")
    if arguments[:1] == ["test"]:
        sys.exit(test(arguments[1:]))
    # -P keeps the caller's folder, which may hold an `apps` of its own, off the import path.
    command = [str(PYTHON), "-P", "-m", "mused", *arguments]
    if os.name == "nt":  # Windows has no exec: the shell would think that the command had ended.
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit("Stopped.")
