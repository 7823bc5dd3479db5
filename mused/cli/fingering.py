from bisect import bisect_right
from pathlib import Path
from typing import TYPE_CHECKING

import click

from mused.cli.output import Result, cause_of, each, json_option, read_at_most, report, say, table
from mused.cli.scores import check_destination
from mused.cli.training import train
from mused_engine.errors import InputError

if TYPE_CHECKING:
    from mused_engine.fingering.result import Fingering, Instrument, Method
    from mused_engine.score.model import Score

_INSTRUMENTS = ("guzheng", "piano")
_PINYIN = {"tremolo": "yaozhi"}
"""The other strokes' signs are already named in pinyin."""


@click.command()
@click.argument("scores", nargs=-1, required=True)
@click.option("--instrument", type=click.Choice(_INSTRUMENTS), required=True)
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
    from mused_engine.score.formats import read_score, write_score
    from mused_engine.score.reading import MAX_SCORE_BYTES

    check_destination(to, scores)

    def process(path: Path) -> Result:
        reading = read_score(read_at_most(path, MAX_SCORE_BYTES), path.name)
        fingering = finger_score(reading.score, instrument=instrument, key=key, method=method)
        notes = _played_notes(reading.score, fingering)
        if to:
            to.write_bytes(write_score(with_fingering(reading.score, fingering), to.suffix))
        result = {"method": fingering.method, "version": fingering.version, "tuning": fingering.tuning, "notes": notes}
        if fingering.notices:
            first = fingering.notices[0]
            result |= {"status": "unsure", "reason": first.message, "reason_code": first.code}
        return {**result, "warnings": (*reading.warnings, *fingering.notices)}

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


@train.command("fingering")
@click.argument("data", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--instrument", "instruments", type=click.Choice(_INSTRUMENTS), multiple=True, default=_INSTRUMENTS)
@click.option("--to", type=click.Path(file_okay=False, path_type=Path), help="By default, replace the shipped weights.")
def train_fingering(data: Path, instruments: tuple["Instrument", ...], to: Path | None) -> None:
    """Rebuild the fingering models from DATA/guzheng_fingering and DATA/piano_fingering."""
    from mused_engine.fingering.corpus import read_corpus
    from mused_engine.fingering.trained import SHIPPED
    from mused_engine.fingering.training import train_guzheng, train_piano

    folder = to or SHIPPED
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for instrument in instruments:
            pieces = read_corpus(data, instrument)
            chains = [chain for piece in pieces for chain in piece.chains]
            trained = train_guzheng(chains) if instrument == "guzheng" else train_piano(chains)
            path = folder / f"{instrument}.safetensors"
            path.write_bytes(trained.to_bytes())
            say(f"{path}: trained on {len(pieces)} pieces")
    except (InputError, OSError) as error:
        raise click.ClickException(cause_of(error).message) from error
