from pathlib import Path

import click

from mused.cli import vocabularies
from mused.cli.output import cause_of, say


@click.group()
def train() -> None:
    """Train a model."""


train.add_command(vocabularies.tags)


@train.command()
@click.option("--to", type=click.Path(dir_okay=False, path_type=Path), help="By default, replace the shipped weights.")
def plucks(to: Path | None) -> None:
    """Rebuild the network that hears guzheng plucks, from synthetic playing. It takes a few minutes."""
    from mused_engine.guzheng.listening.plucks import WEIGHTS
    from mused_engine.guzheng.listening.training import trained_weights

    path = to or WEIGHTS
    try:
        path.write_bytes(trained_weights(report=lambda line: click.echo(line, err=True)))
    except OSError as error:
        raise click.ClickException(cause_of(error).message) from error
    say(f"{path}: trained")
