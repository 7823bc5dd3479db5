"""Training a vocabulary from an index of files, and the pretrained encoder that can help it."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click
import msgspec

from mused.cli.output import Result, cause_of, each, ending_on_error, json_option, report, say, table
from mused_engine.classify.results import METHODS, Choice
from mused_engine.errors import InputError, Notice

if TYPE_CHECKING:
    from mused.cli.tag_index import Entry
    from mused_engine.classify.description import Description

BAR_STEPS = 100


@click.command()
@click.argument("index")
@click.option("--name", required=True, help="The vocabulary. One of this name is replaced if the training succeeds.")
@click.option("--column", default="label", show_default=True, help="The column that holds the labels.")
@click.option(
    "--method",
    type=click.Choice(["auto", *METHODS]),
    default="auto",
    show_default=True,
    help="`auto` measures them all, and uses the best.",
)
@json_option
def tags(index: str, name: str, column: str, method: Choice, as_json: bool) -> None:
    """Learn a vocabulary from a table with the columns file, label and, optionally, group."""
    from mused.startup import prepare

    prepare()
    from apps.dance.models.vocabularies import MAX_NAME_LENGTH

    name = " ".join(click.format_filename(name).split())
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise click.BadParameter(f"It takes 1 to {MAX_NAME_LENGTH} characters.", param_hint="--name")
    report(each([index], lambda path: _learn(path, name, column, method)), show=_show, as_json=as_json)


def _learn(index: Path, name: str, column: str, method: Choice) -> Result:
    from apps.dance.vocabularies.services import check_label_count
    from apps.dance.vocabularies.training import keep_indexed_training
    from mused.cli.tag_index import read_index
    from mused_engine.classify.learning import train

    listed, notices = read_index(index, column=column)
    check_label_count(len({entry.label for entry in listed}))
    described, unread = _described(listed)
    notices = sorted([*notices, *unread], key=lambda notice: int(notice.params["row"]))
    labels, groups = [entry.label for entry in described], [entry.group for entry in described]
    try:
        with click.progressbar(length=BAR_STEPS, label="Training", file=sys.stderr) as bar:
            trained = train(
                list(described.values()),
                labels,
                groups,
                method=method,
                progress=lambda share: bar.update(round(BAR_STEPS * share) - bar.pos),
            )
    except InputError as error:
        # Rows that were left out are the likely reason why too little is left.
        causes = f" Rows with a fault: {len(notices)}. {notices[0].message}" if notices else ""
        failure = msgspec.structs.replace(error.notice, message=error.notice.message + causes)
        return {"status": "error", "error": failure, "warnings": notices}
    keep_indexed_training(name, trained, method=method)
    measured, methods = trained.report, trained.report.best_first()
    return {
        "name": name,
        "method": methods[0].method,
        "accuracy": methods[0].accuracy,
        **{field: getattr(measured, field) for field in ("labels", "tracks", "groups", "folds", "encoder")},
        "methods": methods,
        "warnings": [*notices, *measured.notices],
    }


def _described(entries: list["Entry"]) -> tuple[dict["Entry", "Description"], list[Notice]]:
    """A file that cannot be used costs only its own row."""
    from apps.dance.vocabularies.descriptions import description_of_file
    from apps.dance.vocabularies.selectors import school_encoder
    from mused.cli.tag_index import row_notice

    encoder = school_encoder()
    described, notices = {}, []
    firsts: dict[str, Entry] = {}
    with click.progressbar(entries, label="Listening", file=sys.stderr) as bar:
        for entry in bar:
            try:
                description, digest = description_of_file(entry.path, encoder)
            except (InputError, OSError) as error:
                cause = cause_of(error)
                notices.append(row_notice(cause.code, entry.row, entry.file, f"It is left out. {cause.message}"))
                continue
            if (first := firsts.setdefault(digest, entry)) is entry:
                described[entry] = description
            else:
                message = f"It is left out: row {first.row} has the same recording, labelled “{first.label}”."
                notices.append(row_notice("index_file_repeated", entry.row, entry.file, message))
    return described, notices


def _show(result: Result) -> None:
    labels, methods = result["labels"], {each.method: each for each in result["methods"]}
    say(f"{result['name']}: learnt {len(labels)} labels from {result['tracks']} files in {result['groups']} groups")
    table(
        ["Method", "Accuracy", "Mean over labels", "Sure of", "In use"],
        (
            [
                method,
                *(f"{share:.0%}" for share in (each.accuracy, each.balanced_accuracy, each.sure_share)),
                "yes" if method == result["method"] else None,
            ]
            for method, each in methods.items()
        ),
    )
    rows = enumerate(zip(labels, methods[result["method"]].confusion, strict=True), 1)
    table(
        ["Taken for", *map(str, range(1, len(labels) + 1))],
        ([f"{number} {label}", *counts] for number, (label, counts) in rows),
    )


@click.group()
def encoder() -> None:
    """Manage the optional pretrained audio encoder, which makes trained vocabularies more accurate."""


@encoder.command()
@click.argument("source")
def add(source: str) -> None:
    """Use a model from a folder or, where there is no such folder, from the model hub: openai/whisper-tiny."""
    from mused.startup import prepare

    prepare()
    from apps.dance.vocabularies.encoders import store_encoder
    from apps.dance.vocabularies.services import use_encoder

    with ending_on_error():
        stored = store_encoder(Path(source) if source and Path(source).is_dir() else source, lambda share: None)
    use_encoder(stored)
    say(f"{stored.name}: in use. A vocabulary gains from it when it is next trained.")


@encoder.command()
def remove() -> None:
    """Stop using the encoder, and delete the stored copy."""
    from mused.startup import prepare

    prepare()
    from apps.dance.vocabularies.services import remove_encoder

    remove_encoder()
    say("No encoder is in use.")
