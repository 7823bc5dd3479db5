"""Looking at everything that a school has stored, without the code that backs it up."""

import json
from pathlib import Path
from zipfile import ZipFile

from click.testing import CliRunner
from django.apps import apps
from django.conf import settings

from mused.cli import main
from tests.apps.steps import stored_files

NOT_CARRIED = {"sessions.Session", "jobs.Worker", "backups.Backup"}


def everything():
    tables = [table for table in apps.get_models(include_auto_created=True) if table._meta.label not in NOT_CARRIED]
    rows = {table._meta.label: list(table._base_manager.order_by("pk").values()) for table in tables}
    return rows | {"files": files_in_storage()}


def files_in_storage():
    return {path.relative_to(settings.MEDIA_ROOT).as_posix(): path.read_bytes() for path in stored_files()}


def mused(*arguments):
    """The command's one JSON object."""
    ran = CliRunner().invoke(main, [*map(str, arguments), "--json"], catch_exceptions=False)
    result = json.loads(ran.stdout)
    assert ran.exit_code == (result["status"] == "error")
    return result


def refusal(*arguments):
    return mused(*arguments)["error"]["code"]


def members(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def rewritten(path, change):
    """A copy of an archive, after `change(members, manifest)`."""
    contents = members(path)
    manifest = json.loads(contents["manifest.json"])
    change(contents, manifest)
    copy = Path(path).with_name("rewritten.zip")
    with ZipFile(copy, "w") as archive:
        for name, content in (contents | {"manifest.json": json.dumps(manifest)}).items():
            archive.writestr(name, content)
    return copy
