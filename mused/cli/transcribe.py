from pathlib import Path

import click

from mused.cli.files import check_destination
from mused.cli.output import Result, each, json_option, report, say, status_of, table
from mused_engine.singing.transcription.results import METHODS, Method


@click.command()
@click.argument("audio", nargs=-1, required=True)
@click.option("--method", type=click.Choice(METHODS), default=METHODS[0], show_default=True)
@click.option("--to", type=click.Path(path_type=Path), help="Write the tune as the format that this suffix names.")
@json_option
def transcribe(audio: tuple[str, ...], method: Method, to: Path | None, as_json: bool) -> None:
    """Write down the notes that one voice sings or hums, in recordings of up to 20 minutes."""
    from mused_engine.audio.decode import decode
    from mused_engine.audio.limits import MAX_TAKE_S
    from mused_engine.errors import InputError
    from mused_engine.score.formats import write_score
    from mused_engine.score.jianpu.writer import write_jianpu
    from mused_engine.singing.transcription import transcribing
    from mused_engine.singing.transcription.notation import score_of

    check_destination(to, audio)

    def process(path: Path) -> Result:
        heard = transcribing.transcribe(decode(path, max_seconds=MAX_TAKE_S, allow_silence=True), method=method)
        score, doubt = score_of(heard.notes), heard.doubt
        if to:
            if not heard.notes:
                raise InputError("transcription_empty", "No notes were heard, so there is nothing to write.")
            to.write_bytes(write_score(score, to.suffix))
        return {
            **status_of(doubt),
            "method": heard.method,
            "method_version": heard.version,
            "duration_s": round(heard.duration_s, 3),
            "notes": heard.notes,
            "jianpu": write_jianpu(score) if heard.notes else "",
        }

    report(each(audio, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    from mused_engine.score.spelling import letter_of, spell

    say(f"{result['file']}: {len(result['notes'])} notes in {result['duration_s']:.1f} s")
    if "reason" in result:
        say(f"  {result['reason']}", colour="yellow")
    rows = []
    for note in result["notes"]:
        nearest = round(note.pitch)
        step, alter, octave = letter_of(spell(nearest, 0))
        name = f"{step}{'#' * (alter > 0)}{'b' * (alter < 0)}{octave}"
        rows.append([f"{note.onset_s:.2f}", f"{note.offset_s:.2f}", name, f"{round(100 * (note.pitch - nearest)):+}"])
    if rows:
        table(["From (s)", "To (s)", "Sung", "Cents"], rows)
        click.echo(result["jianpu"])
