from pathlib import Path
from typing import TYPE_CHECKING

import click

from mused.cli.output import Result, each, json_option, report, say_heading, status_of, table
from mused_engine.errors import InputError
from mused_engine.search.methods.names import HUM_METHODS, NOTE_METHODS, HumMethod

if TYPE_CHECKING:
    from apps.humming.identifying import Identification


@click.command()
@click.argument("audio", nargs=-1)
@click.option("--notes", help='Search for a few jianpu notes instead, such as "5 5 6 5 1\' 7".')
@click.option("--top", type=click.IntRange(1, 100), default=10, show_default=True, help="How many matches to list.")
@click.option(
    "--method",
    type=click.Choice(HUM_METHODS),
    help=f"The matcher.  [default: {HUM_METHODS[0]}, or {NOTE_METHODS[0]} for notes]",
)
@json_option
def search(audio: tuple[str, ...], notes: str | None, top: int, method: HumMethod | None, as_json: bool) -> None:
    """Find the pieces that are hummed or sung in recordings, or that have some notes."""
    if bool(audio) == (notes is not None):
        raise click.UsageError("Give either recordings or --notes.")
    from mused.startup import prepare

    prepare()
    from apps.humming.identifying import identify, identify_notes

    def hummed(path: Path) -> Result:
        matcher = method or HUM_METHODS[0]
        try:
            found = identify(path, user=None, top=top, method=matcher)
        except InputError as error:
            if error.notice.code != "audio_silent":
                raise
            return {**status_of(error.notice), "method": matcher, "matches": []}
        return {**_result(found), "duration_s": round(found.audio.duration_s, 3)}

    if notes is None:
        results = each(audio, hummed)
    elif (matcher := method or NOTE_METHODS[0]) in NOTE_METHODS:
        results = each([notes], lambda _: _result(identify_notes(notes, user=None, top=top, method=matcher)))
    else:
        raise click.UsageError(f"{method} needs a recording. For notes, use one of {', '.join(NOTE_METHODS)}.")
    report(results, show=_show, as_json=as_json)


def _result(found: "Identification") -> Result:
    doubt = found.finding.doubt
    return {
        **status_of(doubt),
        "method": found.finding.method,
        "method_version": found.finding.version,
        "matches": [
            {
                "id": hit.version.piece.slug,
                "title": hit.version.piece.title,
                "score": round(hit.match.score, 4),
                "bar": hit.bar,
                "duplicates": [piece.slug for piece in hit.duplicates],
            }
            for hit in found.pieces
        ],
    }


def _show(result: Result) -> None:
    say_heading(f"{result['file']} ({result['method']})", result)
    if matches := result["matches"]:
        table(
            ["Title", "Id", "Score", "Bar", "Other copies"],
            ([m["title"], m["id"], f"{m['score']:.2f}", m["bar"], ", ".join(m["duplicates"])] for m in matches),
        )
