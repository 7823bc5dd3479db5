from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mused.cli.output import Result, each, json_option, report, say
from mused.data_folder import data_folder
from mused_engine.errors import InputError, Notice

if TYPE_CHECKING:
    from apps.backups.archive import Manifest

NAMED_IN_A_WARNING = 5


@click.command()
@click.argument("file")
@click.option("--overwrite", is_flag=True, help="Replace FILE if it exists, once the new one is whole.")
@json_option
def backup(file: str, overwrite: bool, as_json: bool) -> None:
    """Save the database, recordings and trained models as one zip file. MusEd may be running."""
    from mused.startup import open_database, open_storage, prepare

    if not open_database():  # An older school is saved as it is: its own version may still be serving it.
        prepare()
    open_storage()
    from apps.backups.backing_up import back_up
    from apps.backups.restoring import holds_school
    from apps.backups.schemas import current_schema

    def save(path: Path) -> Result:
        made = back_up(path, overwrite=overwrite)
        result = _described(made.manifest, made.missing_files)
        if not holds_school(current_schema()):  # as under cron, which has none of the server's settings
            folder = click.format_filename(data_folder())
            message = f"The school in {folder} is empty. If yours is not, set MUSED_DATA and DATABASE_URL as for it."
            result["warnings"].append(Notice("backup_of_nothing", message, {"folder": folder}))
        return result | {"size_bytes": path.stat().st_size}

    def show(result: Result) -> None:
        size_mb = result["size_bytes"] / 1e6
        say(f"{result['file']}: saved {result['rows']:,} rows and {result['files']:,} files in {size_mb:,.1f} MB")

    _report(file, save, show=show, as_json=as_json)


@click.command()
@click.argument("file")
@click.option("--replace", is_flag=True, help="Replace the school that is here, after backing it up.")
@click.option("--upgrade/--no-upgrade", default=True, help="--no-upgrade leaves it for the version that saved it.")
@json_option
def restore(file: str, replace: bool, upgrade: bool, as_json: bool) -> None:
    """Bring a school back from a backup, into SQLite or PostgreSQL."""
    from mused.startup import open_database, open_storage

    open_database()
    open_storage()
    from apps.backups import restoring

    def load(path: Path) -> Result:
        restored = restoring.restore(path, replace=replace, upgrade=upgrade)
        result = _described(restored.manifest, restored.missing_files)
        if count := restored.changed_texts:
            message = f"Texts changed to suit PostgreSQL, as they were too long or held an invalid character: {count}."
            result["warnings"].append(Notice("texts_changed", message, {"count": count}))
        return result | {"replaced": restored.replaced and click.format_filename(restored.replaced)}

    def show(result: Result) -> None:
        say(f"{result['file']}: restored the school as it was on {result['made_at']:%Y-%m-%d at %H:%M} UTC")
        if result["replaced"]:
            say(f"The school that was here is in {result['replaced']}")

    _report(file, load, show=show, as_json=as_json)


def _report(file: str, process: Callable[[Path], Result], *, show: Callable[[Result], None], as_json: bool) -> None:
    from botocore.exceptions import BotoCoreError, ClientError
    from django.db import OperationalError

    def naming_the_cause(path: Path) -> Result:
        try:
            return process(path)
        except OperationalError as error:  # such as a full disk, or a server that restarted
            raise InputError("database_failed", f"The database failed: {error}", detail=str(error)) from error
        except (BotoCoreError, ClientError) as error:
            raise InputError("bucket_failed", f"The bucket failed: {error}", detail=str(error)) from error

    report(each([file], naming_the_cause), show=show, as_json=as_json)


def _described(manifest: "Manifest", missing: list[str]) -> Result:
    names = ", ".join(missing[:NAMED_IN_A_WARNING]) + (", …" if len(missing) > NAMED_IN_A_WARNING else "")
    params: dict[str, str | int | float] = {"count": len(missing), "names": names}
    warning = Notice(
        "files_missing", f"Files that the database names but storage lacks: {len(missing)} ({names}).", params
    )
    return {
        "made_at": manifest.made_at,
        "rows": manifest.rows,
        "files": manifest.files,
        "missing_files": missing,
        "warnings": [warning] if missing else [],
    }
