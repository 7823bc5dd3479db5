from __future__ import annotations

from typing import TYPE_CHECKING

import click
import msgspec

from mused.cli.output import say, table

if TYPE_CHECKING:
    from apps.operations.status import ServerStatus

MOMENT = "%Y-%m-%d %H:%M UTC"


@click.command()
@click.option("--retry", is_flag=True, help="First queue again the jobs that failed through a fault on the server.")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, as /api/status does.")
def status(retry: bool, as_json: bool) -> None:
    """Show workers, queues, failed jobs, disk use, models and the last backup."""
    from mused.startup import prepare

    prepare()
    from apps.operations.failures import retry_failed
    from apps.operations.status import server_status

    if retry:
        click.echo(f"Jobs queued again: {retry_failed()}", err=True)
    if as_json:
        click.echo(msgspec.json.encode(server_status()))
    else:
        _show(server_status())


def _size(size_bytes: int) -> str:
    return f"{size_bytes / 2**20:,.0f} MB"


def _show(status: ServerStatus) -> None:
    for concern in status.concerns:
        say(concern.message, colour="yellow")
    if not status.concerns:
        say("All is well.", colour="green")
    disk, backup = status.disk, status.last_backup
    free = "not known" if disk.free_bytes is None else _size(disk.free_bytes)
    click.echo()
    say(f"MusEd {status.version}, in {status.mode} mode, on {status.database}")
    say(f"Files: {_size(disk.files_bytes)}. Database: {_size(disk.database_bytes)}. Free: {free}.")
    say(f"Last backup: {f'{backup.made_at:{MOMENT}}, {backup.name}' if backup else 'none'}")
    table(
        ["Lane", "Workers", "Waiting", "Running", "Oldest wait (s)"],
        (
            (each.lane, len(each.workers), each.waiting, each.running, each.oldest_wait_s and round(each.oldest_wait_s))
            for each in status.lanes
        ),
    )
    if status.failed:
        table(
            ["Failed", "Jobs", "Last", "Cause"],
            ((each.kind, each.count, f"{each.last_at:{MOMENT}}", each.cause.message) for each in status.failed),
        )
    own = [
        (f"{each.purpose}: {each.name}", each.version, f"{each.trained_at:{MOMENT}}" if each.trained_at else None)
        for each in status.school_models
    ]
    shipped = [(each.name, each.version, "shipped") for each in status.shipped_models]
    table(["Model", "Version", "Trained"], [*own, *shipped])
