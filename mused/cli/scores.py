from pathlib import Path

import click

from mused.cli.files import check_destination, read_score_file
from mused.cli.output import Result, each, json_option, report, say, table


@click.command()
@click.argument("scores", nargs=-1, required=True)
@click.option("--to", type=click.Path(path_type=Path), help="Write the score as the format that this suffix names.")
@json_option
def score(scores: tuple[str, ...], to: Path | None, as_json: bool) -> None:
    """Read scores, or convert one to MusicXML, MIDI or jianpu text."""
    from mused_engine.score.formats import write_score
    from mused_engine.score.model import QUARTER
    from mused_engine.score.playing import perform

    check_destination(to, scores)

    def process(path: Path) -> Result:
        reading = read_score_file(path)
        if to:
            to.write_bytes(write_score(reading.score, to.suffix))
        played = perform(reading.score)
        return {
            "title": reading.score.title,
            "parts": [
                {
                    "name": part.name,
                    "notes": [
                        {
                            "onset_beats": note.onset / QUARTER,
                            "duration_beats": note.duration / QUARTER,
                            "pitch": int(note.pitch) if note.pitch % 1 == 0 else note.pitch,
                        }
                        for note in notes
                    ],
                }
                for part, notes in zip(reading.score.parts, played.parts, strict=True)
            ],
            "play_order": [bar.position for bar in played.bars],
            "warnings": reading.warnings,
        }

    report(each(scores, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    say(f"{result['file']}: {result['title'] or 'untitled'}, playing bars {_runs(result['play_order'])}")
    rows = []
    for number, part in enumerate(result["parts"], 1):
        pitches = [note["pitch"] for note in part["notes"]]
        rows.append([number, part["name"], len(pitches), min(pitches, default=None), max(pitches, default=None)])
    table(["Part", "Name", "Notes", "Lowest (MIDI)", "Highest"], rows)


def _runs(positions: list[int]) -> str:
    """1 2 3 2 3 5 as "1-3, 2-3, 5"."""
    runs: list[list[int]] = []
    for position in positions:
        if runs and runs[-1][-1] == position - 1:
            runs[-1][1:] = [position]
        else:
            runs.append([position])
    return ", ".join("-".join(map(str, run)) for run in runs)
