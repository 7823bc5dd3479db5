"""The files that a command is given to read and write."""

from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING

import click

if TYPE_CHECKING:
    from mused_engine.score.reading import Reading


def read_at_most(path: Path, limit_bytes: int) -> bytes:
    """One byte over the limit is enough for a reader to refuse the file."""
    with path.open("rb") as file:
        return file.read(limit_bytes + 1)


def read_score_file(path: Path) -> "Reading":
    from mused_engine.score.formats import read_score
    from mused_engine.score.reading import MAX_SCORE_BYTES

    return read_score(read_at_most(path, MAX_SCORE_BYTES), path.name)


def check_destination(to: Path | None, inputs: tuple[str, ...]) -> None:
    if to and len(inputs) > 1:
        raise click.UsageError("--to takes one input file.")
    with suppress(OSError):  # Reading or writing will name the cause.
        if to and to.samefile(inputs[0]):
            raise click.UsageError("--to would overwrite the file that it reads.")
