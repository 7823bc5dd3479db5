"""How every command that takes files reports on them: a table for people, or JSON Lines for programs."""

import io
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
import msgspec

from mused_engine.errors import InputError, Notice

Result = dict[str, Any]

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object for each file.")


def report(results: Iterable[Result], *, show: Callable[[Result], None], as_json: bool) -> None:
    """Print each result as it comes. The exit status is 1 if any is an error."""
    failed = False
    for result in results:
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


def each(files: Iterable[str], process: Callable[[Path], Result]) -> Iterator[Result]:
    """Process each file, whatever became of those before it."""
    for file in files:
        try:
            result = process(Path(file))
        except (InputError, OSError) as error:
            result = {"status": "error", "error": cause_of(error)}
        yield {"file": click.format_filename(file), "status": "ok", **result}


def status_of(doubt: Notice | None) -> Result:
    """The fields that make a result `unsure`, or none."""
    return {"status": "unsure", "reason": doubt.message, "reason_code": doubt.code} if doubt else {}


@contextmanager
def hinting(hints: Mapping[str, str]) -> Iterator[None]:
    """Add to a refusal, by its code, the options that get past it."""
    try:
        yield
    except InputError as error:
        if error.notice.code not in hints:
            raise
        raise InputError(error.notice.code, f"{error} {hints[error.notice.code]}", **error.notice.params) from error


@contextmanager
def ending_on_error() -> Iterator[None]:
    """For a command with no line for each file."""
    try:
        yield
    except (InputError, OSError) as error:
        raise click.ClickException(cause_of(error).message) from error


def cause_of(error: InputError | OSError) -> Notice:
    if isinstance(error, InputError):
        # A message may quote an argument whose bytes are not in the locale's encoding.
        notice, text = error.notice, click.format_filename
        params = {name: text(value) if isinstance(value, str) else value for name, value in notice.params.items()}
        return Notice(notice.code, text(notice.message), params)
    if isinstance(error, FileNotFoundError):
        return Notice("file_not_found", f"There is no such file or folder: {click.format_filename(error.filename)}")
    if isinstance(error, io.UnsupportedOperation):
        return Notice("file_is_pipe", "This is a pipe, which cannot be read twice. Save it as a file first.")
    return Notice("file_unreadable", f"The file cannot be used: {error.strerror}.")


def say(text: str, *, colour: str | None = None) -> None:
    click.secho(_printable(text), fg=colour)


def say_heading(text: str, result: Result) -> None:
    """With the reason, if the result is unsure."""
    if "reason" in result:
        say(f"{text}: {result['reason']}", colour="yellow")
    else:
        say(text)


def table(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    drawn = Table(*(Column(name, overflow="fold") for name in columns), box=box.SIMPLE_HEAD)
    for row in rows:
        drawn.add_row(*("" if cell is None else _printable(str(cell)) for cell in row))
    console = Console(markup=False, emoji=False, highlight=False)
    with console.capture() as captured:
        console.print(drawn)
    click.echo(captured.get(), nl=False)  # click, unlike rich, writes UTF-8 where the locale claims ASCII.


def print_whatever_the_encoding() -> None:
    """Output that Western Windows sends to a file cannot hold Chinese. A question mark is better than a crash."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")


def _printable(text: str) -> str:
    """A title from someone's file must not send escape codes to the terminal."""
    return "".join(character if character.isprintable() else " " for character in text)
