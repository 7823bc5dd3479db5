"""What a backup and a restore cost as a school grows: `python -m benchmarks.backups [--students 200 2000]`.

The school is that of `benchmarks.cohorts`, on SQLite, with files of random bytes. Figures are for whole commands.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from multiprocessing import get_context
from pathlib import Path

from benchmarks.cohorts import fill_school

FILES_EACH, FILE_BYTES = 2, 200_000


def make_school(students: int) -> None:
    from mused.startup import prepare

    prepare()
    from django.core.files.base import ContentFile
    from django.core.files.storage import default_storage

    from apps.accounts.models import User
    from apps.recordings.models import Document

    fill_school(students)
    owner, content = User.objects.earliest("pk"), ContentFile(os.urandom(FILE_BYTES))
    names = [default_storage.save(f"documents/{number}", content) for number in range(FILES_EACH * students)]
    Document.objects.bulk_create(Document(owner=owner, file=name) for name in names)


def cost(command: str, archive: Path, data: Path) -> tuple[float, float]:
    """CPU seconds, and peak memory in MB as Linux counts it."""
    arguments = [sys.executable, "-m", "mused", command, str(archive)]
    with subprocess.Popen(arguments, env=os.environ | {"MUSED_DATA": str(data)}) as process:
        _, status, used = os.wait4(process.pid, 0)
    assert status == 0
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1000


def measure(students: int, folder: Path) -> None:
    os.environ.update(MUSED_DATA=str(folder / "old"), DATABASE_URL="", REDIS_URL="", MUSED_S3_BUCKET="")
    maker = get_context("spawn").Process(target=make_school, args=(students,))
    maker.start()
    maker.join()
    assert maker.exitcode == 0
    for command, data in (("backup", "old"), ("restore", "new")):
        cpu_s, memory_mb = cost(command, folder / "school.zip", folder / data)
        print(f"{students} students, {command}: {cpu_s:.1f} s of CPU, {memory_mb:.0f} MB of memory", flush=True)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, nargs="+", default=[200, 2000])
    for count in parser.parse_args().students:
        with tempfile.TemporaryDirectory() as scratch:
            measure(count, Path(scratch))
