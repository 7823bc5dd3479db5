from functools import cache
from pathlib import Path

import click
import msgspec

from mused.cli.files import read_score_file
from mused.cli.output import Result, each, json_option, report, say, status_of, table
from mused_engine.assessment import NoteResult


@click.command()
@click.argument("score")
@click.argument("audio", nargs=-1, required=True)
@click.option(
    "--as", "instrument", type=click.Choice(["voice", "guzheng", "rhythm"]), required=True, help="What is performed."
)
@click.option("--part", help="A part's name or number, or one of its lines, as in Women:1. By default, the tune's.")
@click.option(
    "--tolerance",
    "tolerance_cents",
    type=click.IntRange(10, 200),
    help="A note is correct within this many cents: by default 60 when sung, and 50 when pressed on a guzheng.",
)
@click.option("--key", help="The guzheng's tuning, such as G. It transposes nothing. By default, the score's.")
@json_option
def assess(
    score: str,
    audio: tuple[str, ...],
    instrument: str,
    part: str | None,
    tolerance_cents: int | None,
    key: str | None,
    as_json: bool,
) -> None:
    """Judge recordings against a score, note by note."""
    from mused_engine.fingering.hands import other_hand_of
    from mused_engine.fingering.signed import with_strokes
    from mused_engine.guzheng.instrument import tuning_of
    from mused_engine.score.model import Score
    from mused_engine.score.passage import Passage, find_part, passage_of
    from mused_engine.score.unpitched import with_strokes_sounded

    if key and instrument != "guzheng":
        raise click.UsageError("--key is the guzheng's tuning. A voice is judged in the key that it sings in.")
    if tolerance_cents and instrument == "rhythm":
        raise click.UsageError("--tolerance is for pitch, which is not judged in a rhythm.")

    options = {"tolerance_cents": tolerance_cents} if tolerance_cents else {}

    @cache
    def chosen() -> tuple[Score, Passage]:
        """Read with the first recording, so that each one gets its line even when the score is at fault."""
        written = read_score_file(Path(score)).score
        if instrument == "rhythm":
            written = with_strokes_sounded(written)
        index, line = find_part(written, part)
        if instrument != "guzheng":
            return written, passage_of(written, part=index, line=line)
        other_hand = None if part else other_hand_of(written, index)
        return written, passage_of(with_strokes(written, tuning=key), part=index, line=line, other_hand=other_hand)

    def process(path: Path) -> Result:
        written, passage = chosen()
        if instrument == "guzheng":
            from mused_engine.guzheng import assess as guzheng

            tuning = tuning_of(written, key).name
            assessment = guzheng.assess_recording(path, passage, tuning=tuning, **options)
        elif instrument == "rhythm":
            from mused_engine.singing.rhythm import assess as rhythm

            assessment = rhythm.assess_recording(path, passage)
        else:
            from mused_engine.singing import assess as singing

            assessment = singing.assess_recording(path, passage, **options)
        result = msgspec.structs.asdict(assessment)
        del result["tempo_curve"]  # Only a conductor has one.
        doubt = result.pop("doubt")
        return {**status_of(doubt), **result}

    report(each(audio, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    if "reason" in result:
        say(f"{result['file']}: Could not assess. {result['reason']}", colour="yellow")
        return
    say(f"{result['file']}: {result['score']:.0f} out of 100")
    say("  " + ", ".join(f"{name} {share:.0%}" for name, share in result["indicators"].items()))
    if result["practise_bars"]:
        say(f"  Bars to practise: {', '.join(map(str, result['practise_bars']))}")
    for remark in result["remarks"]:
        say(f"  {remark.message}")
    table(
        ["Bar", "Beat", "Pitch", "Verdict", "Heard (s)", "Cents", "Late (ms)"]
        + (["Techniques"] if any(note.techniques for note in result["notes"]) else []),
        (
            [note.bar, f"{note.onset_beats:g}", f"{note.pitch:g}", note.verdict.replace("_", " ")]
            + ([""] * 3 if note.heard_s is None else _measures(note))
            + ([", ".join(note.techniques).replace("_", " ")] if note.techniques else [])
            for note in result["notes"]
        ),
    )


def _measures(note: NoteResult) -> list[str]:
    cents, late_ms = ("" if value is None else str(round(value)) for value in (note.cents, note.timing_ms))
    return [f"{note.heard_s:.2f}", cents, late_ms]
