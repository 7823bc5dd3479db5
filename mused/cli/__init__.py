"""The command line. Commands import what they need when they run, so that `--help` answers at once."""

import click

from mused import __version__
from mused.cli import (
    accounts,
    assess,
    backups,
    fingering,
    humming,
    library,
    roster,
    scores,
    segment,
    serving,
    status,
    study,
    tag,
    training,
    transcribe,
    vocabularies,
)
from mused.cli.output import print_whatever_the_encoding


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__)
def main() -> None:
    """MusEd: music teaching in Chinese and English. Data lives in the folder that MUSED_DATA names."""
    print_whatever_the_encoding()


@main.command(context_settings={"ignore_unknown_options": True, "allow_interspersed_args": False})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def django(arguments: tuple[str, ...]) -> None:
    """Run one of Django's own commands, such as check or shell. `django help` lists them."""
    from django.core.management import execute_from_command_line

    execute_from_command_line(["mused django", *arguments])


for command in (
    serving.serve,
    serving.worker,
    serving.sweeper,
    library.library,
    humming.search,
    scores.score,
    transcribe.transcribe,
    assess.assess,
    fingering.finger,
    tag.tag,
    segment.segment,
    training.train,
    vocabularies.encoder,
    roster.roster,
    study.study,
    accounts.reset_password,
    status.status,
    backups.backup,
    backups.restore,
):
    main.add_command(command)
