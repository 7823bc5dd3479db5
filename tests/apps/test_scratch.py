import sys
import tempfile
from contextlib import suppress
from pathlib import Path

from apps.jobs.scratch import own_scratch_folder


def test_process_clears_the_temporary_files_of_the_dead_and_spares_those_of_the_living(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    left_behind = tmp_path / "scratch" / "killed" / "copy"
    left_behind.parent.mkdir(parents=True)
    left_behind.touch()

    with own_scratch_folder():
        in_use = Path(tempfile.mkdtemp())
        with own_scratch_folder():
            assert (left_behind.exists(), in_use.exists(), in_use.is_relative_to(tmp_path)) == (False, True, True)

    assert list((tmp_path / "scratch").iterdir()) == []


def test_server_that_is_stopped_leaves_nothing_of_its_own_or_of_its_workers(settings, tmp_path):
    settings.DATA_DIR = tmp_path
    with suppress(SystemExit), own_scratch_folder():
        (tmp_path / "scratch" / "worker").mkdir()
        sys.exit()

    assert list((tmp_path / "scratch").iterdir()) == []
