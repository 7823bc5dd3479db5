from pathlib import Path

import click

from mused.cli.output import Result, each, json_option, report, say, table


@click.command()
@click.argument("audio", nargs=-1, required=True)
@click.option("--top", type=click.IntRange(1, 100), default=10, show_default=True, help="How many matches to list.")
@click.option("--method", type=click.Choice(["contour-hmm"]), expose_value=False, help="The matcher.")
@json_option
def search(audio: tuple[str, ...], top: int, as_json: bool) -> None:
    """Find the pieces that are hummed or sung in recordings."""
    from mused.startup import prepare

    prepare()
    from apps.humming.identifying import identify

    def process(path: Path) -> Result:
        with path.open("rb") as file:
            found = identify(file, user=None, top=top)
        doubt = found.finding.doubt
        return {
            **({"status": "unsure", "reason": doubt.message, "reason_code": doubt.code} if doubt else {}),
            "method": found.finding.method,
            "method_version": found.finding.version,
            "duration_s": round(found.audio.duration_s, 3),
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

    report(each(audio, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    if "reason" in result:
        say(f"{result['file']}: {result['reason']}", colour="yellow")
    else:
        say(result["file"])
    if matches := result["matches"]:
        table(
            ["Title", "Id", "Score", "Bar", "Other copies"],
            ([m["title"], m["id"], f"{m['score']:.2f}", m["bar"], ", ".join(m["duplicates"])] for m in matches),
        )
