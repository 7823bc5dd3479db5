"""The work that each scale does in a process of its own, since Django takes one data folder in a process."""

import multiprocessing
import os
import pickle
import shutil
import tempfile
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.timings import SCALES, Cost, commands
from mused.demo.folder import enter_demo_folder
from mused.startup import prepare
from tests.live_server import environment


def each_scale(work: Callable[..., Any], *arguments: object) -> list[Any]:
    """Side by side, so only for what is timed in CPU time."""
    with ProcessPoolExecutor(len(SCALES), multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        return [future.result() for future in [pool.submit(work, scale, *arguments) for scale in SCALES]]


@contextmanager
def school_copy(scale: int, schools: Path) -> Iterator[tuple[Path, dict[str, Any]]]:
    """A folder whose `data` may be changed, and the school's things."""
    with tempfile.TemporaryDirectory() as folder:
        shutil.copytree(schools / str(scale) / "demo", Path(folder, "data"))
        yield Path(folder), pickle.loads((schools / f"{scale}.things").read_bytes())


def build_school(scale: int, schools: Path) -> None:
    shutil.rmtree(schools / str(scale), ignore_errors=True)
    os.environ["MUSED_DATA"] = str(schools / str(scale))
    enter_demo_folder()
    prepare()
    from benchmarks.timings.school import grow
    from mused.demo.building import build

    build()
    (schools / f"{scale}.things").write_bytes(pickle.dumps(grow(scale)))


def time_routes(scale: int, schools: Path, only: str) -> dict[str, dict[str, Cost]]:
    with school_copy(scale, schools) as (folder, things):
        os.environ.update(environment(folder / "data"))
        prepare()
        from benchmarks.timings import routes

        return routes.measure(things, scale, only)


def time_commands(scale: int, schools: Path, only: str) -> dict[str, float]:
    with school_copy(scale, schools) as (folder, _):
        return commands.measure(folder, scale, only)
