from bisect import bisect_right
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mused.cli.files import check_destination, read_score_file
from mused.cli.output import Result, each, json_option, report, say, status_of, table

if TYPE_CHECKING:
    from mused_engine.fingering.result import Fingering, Instrument, Method
    from mused_engine.score.model import Score

INSTRUMENTS = ("guzheng", "piano")
_PINYIN = {"tremolo": "yaozhi"}
"""The other strokes' signs are already named in pinyin."""


@click.command()
@click.argument("scores", nargs=-1, required=True)
@click.option("--instrument", type=click.Choice(INSTRUMENTS), required=True)
@click.option("--key", help="The guzheng's tuning: D, G, C, F, Bb or A. By default, the one that suits the piece.")
@click.option("--method", type=click.Choice(["bilstm", "hmm", "rules"]), help="By default bilstm. Rules are guzheng's.")
@click.option("--to", type=click.Path(path_type=Path), help="Write the fingered score in the format of this suffix.")
@json_option
def finger(
    scores: tuple[str, ...],
    instrument: "Instrument",
    key: str | None,
    method: "Method | None",
    to: Path | None,
    as_json: bool,
) -> None:
    """Propose fingering, keeping any that is already written."""
    from mused_engine.fingering.finger import finger as finger_score
    from mused_engine.fingering.result import with_fingering
    from mused_engine.score.formats import write_score

    if key and instrument != "guzheng":
        raise click.UsageError("--key is the guzheng's tuning. A piano is fingered as the score is written.")
    check_destination(to, scores)

    def process(path: Path) -> Result:
        reading = read_score_file(path)
        fingering = finger_score(reading.score, instrument=instrument, key=key, method=method)
        notes = _played_notes(reading.score, fingering)
        if to:
            to.write_bytes(write_score(with_fingering(reading.score, fingering), to.suffix))
        result = {"method": fingering.method, "version": fingering.version, "tuning": fingering.tuning, "notes": notes}
        return {
            **status_of(next(iter(fingering.notices), None)),
            **result,
            "warnings": (*reading.warnings, *fingering.notices),
        }

    report(each(scores, process), show=_show, as_json=as_json)


def _played_notes(score: "Score", fingering: "Fingering") -> list[Result]:
    from mused_engine.score.model import QUARTER
    from mused_engine.score.playing import perform

    tones = {(note.id, tone.pitch): (note, tone) for note in fingering.notes for tone in note.tones}
    performance = perform(score)
    starts = [bar.onset for bar in performance.bars]
    rows = []
    for played in sorted((note for part in performance.parts for note in part), key=lambda note: note.onset):
        if found := tones.get((".".join(map(str, played.id)), played.pitch)):
            note, tone = found
            row: Result = {
                "onset_beats": played.onset / QUARTER,
                "pitch": int(tone.pitch) if tone.pitch % 1 == 0 else tone.pitch,
                "hand": tone.hand,
                "finger": tone.finger,
                "bar": performance.bars[bisect_right(starts, played.onset) - 1].position,
                "probability": note.probability,
                "doubtful": note.doubtful,
            }
            if fingering.instrument == "guzheng":
                stroke = _PINYIN.get(tone.stroke or "", tone.stroke)
                row |= {"string": tone.string, "pressed": tone.pressed, "stroke": stroke}
            rows.append(row)
    return rows


def _show(result: Result) -> None:
    tuning = f"1={result['tuning']}, " if result["tuning"] else ""
    say(f"{result['file']}: {tuning}fingered by {result['method']}")
    columns = {"Bar": "bar", "Pitch": "pitch", "Hand": "hand", "Finger": "finger"}
    if tuning:
        columns |= {"Stroke": "stroke", "String": "string", "Pressed": "pressed"}
    rows = (
        [f"{note['onset_beats']:g}", *(note[name] or None for name in columns.values()), "?" * note["doubtful"]]
        for note in result["notes"]
    )
    table(["Beat", *columns, "Doubtful"], rows)
