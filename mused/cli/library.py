import os
import re
from collections.abc import Iterator, Sequence
from pathlib import Path
from stat import S_ISDIR
from typing import TYPE_CHECKING

import click
import msgspec

from mused.cli.files import read_at_most
from mused.cli.output import (
    Result,
    cause_of,
    json_option,
    report,
    say,
)

if TYPE_CHECKING:
    from apps.library.drafts import ReadFile


@click.group()
def library() -> None:
    """Manage the school's pieces."""


@library.command()
@click.argument("paths", nargs=-1, required=True)
@json_option
def add(paths: tuple[str, ...], as_json: bool) -> None:
    """Add scores, melody lists, and folders or zip files of them."""
    from mused.startup import prepare

    prepare()
    from apps.library.services import add_file

    def result_of(file: "ReadFile") -> Result:
        fields = msgspec.structs.asdict(add_file(file))
        return {name: value for name, value in fields.items() if name != "piece" and value is not None}

    def show(result: Result) -> None:
        say(f"{result['file']}: {result['added']} added, {result['skipped']} already there")

    report(map(result_of, _read(paths)), show=show, as_json=as_json)


def _read(paths: Sequence[str]) -> Iterator["ReadFile"]:
    from apps.library.drafts import ReadFile, is_importable, no_scores_inside, read_upload
    from mused_engine.score.melody_list import MAX_LIST_BYTES

    for path in paths:
        name = _name_of(path)
        try:
            if S_ISDIR(os.stat(path).st_mode):  # noqa: PTH116 (Path would take an empty argument for this folder)
                inside = (file for file in sorted(Path(path).rglob("*")) if file.is_file())
                scores = [str(file) for file in inside if is_importable(str(file.relative_to(path)))]
                yield from _read(scores) if scores else [ReadFile(name, error=no_scores_inside().notice)]
            else:
                yield from (file for _, file in read_upload(read_at_most(Path(path), MAX_LIST_BYTES), name))
        except OSError as error:
            yield ReadFile(name, error=cause_of(error))


def _name_of(path: str) -> str:
    """A name becomes a piece's id, and a zip from Chinese Windows leaves its names in GBK when Linux unpacks it."""
    from mused_engine.text import decode_text

    def readable(name: str) -> str:
        return name if name == click.format_filename(name) else decode_text(os.fsencode(name))

    return re.sub("[^/]+", lambda name: readable(name[0]), path)
