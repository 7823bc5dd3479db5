"""How every command that takes files reports on them: a table for people, or JSON Lines for programs."""

import sys
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any

import click
import msgspec

from mused_engine.errors import InputError, Notice

Result = dict[str, Any]

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")


def report(
    files: Iterable[str], process: Callable[[Path], Result], *, show: Callable[[Result], None], as_json: bool
) -> None:
    """Process each file, whatever became of those before it. The exit status is 1 if any failed."""
    failed = False
    for file in files:
        result = {"file": click.format_filename(file), "status": "ok", **_attempt(process, Path(file))}
        failed |= result["status"] == "error"
        if as_json:
            click.echo(msgspec.json.encode(result))
        elif result["status"] == "error":
            say(f"{result['file']}: {result['error'].message}", colour="red")
        else:
            show(result)
            for warning in result.get("warnings", ()):
                say(f"  {warning.message}", colour="yellow")
    if failed:
        sys.exit(1)


def _attempt(process: Callable[[Path], Result], path: Path) -> Result:
    try:
        return process(path)
    except InputError as error:
        notice = error.notice
    except FileNotFoundError as error:
        notice = Notice("file_not_found", f"There is no such file or folder: {click.format_filename(error.filename)}")
    except OSError as error:
        notice = Notice("file_unreadable", f"The file cannot be used: {error.strerror}.")
    return {"status": "error", "error": notice}


def read_at_most(path: Path, limit_bytes: int) -> bytes:
    """One byte over the limit is enough for a reader to refuse the file."""
    with path.open("rb") as file:
        return file.read(limit_bytes + 1)


def say(text: str, *, colour: str | None = None) -> None:
    click.secho(_printable(text), fg=colour)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    drawn = Table(*(Column(name, overflow="fold") for name in columns), box=box.SIMPLE_HEAD)
    for row in rows:
        drawn.add_row(*("" if cell is None else _printable(str(cell)) for cell in row))
    Console(markup=False, emoji=False, highlight=False).print(drawn)


def _printable(text: str) -> str:
    """A title from someone's file must not send escape codes to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
