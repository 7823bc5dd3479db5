from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import msgspec

from mused.cli.output import Result, json_option, read_at_most, report, say
from mused_engine.errors import InputError


@click.group()
def library() -> None:
    """Manage the school's pieces."""


@library.command()
@click.argument("paths", nargs=-1, required=True)
@json_option
def add(paths: tuple[str, ...], as_json: bool) -> None:
    """Add scores, folders of them, and melody lists."""
    from mused.startup import prepare

    prepare()
    from apps.library.drafts import read_file
    from apps.library.services import add_file
    from mused_engine.score.melody_list import MAX_LIST_BYTES

    def process(path: Path) -> Result:
        if path.is_dir():
            raise InputError("folder_has_no_scores", "There are no scores or melody lists in this folder.")
        added = msgspec.structs.asdict(add_file(read_file(read_at_most(path, MAX_LIST_BYTES), path.name)))
        return {name: value for name, value in added.items() if name not in ("file", "piece") and value is not None}

    def show(result: Result) -> None:
        say(f"{result['file']}: {result['added']} added, {result['skipped']} already there")

    report(_files_in(paths), process, show=show, as_json=as_json)


def _files_in(paths: Sequence[str]) -> Iterator[str]:
    """Each path, with a folder replaced by the scores under it, if it has any."""
    from apps.library.drafts import is_importable

    for path in paths:
        inside = (file for file in sorted(Path(path).rglob("*")) if file.is_file())
        yield from [str(file) for file in inside if is_importable(file.relative_to(path).as_posix())] or [path]
