from pathlib import Path

import click
import msgspec

from mused.cli.output import Result, each, json_option, report, say, table
from mused_engine.classify.results import SEGMENT_METHODS, SegmentMethod


@click.command()
@click.argument("audio", nargs=-1, required=True)
@click.option("--method", type=click.Choice(SEGMENT_METHODS), default=SEGMENT_METHODS[0], show_default=True)
@json_option
def segment(audio: tuple[str, ...], method: SegmentMethod, as_json: bool) -> None:
    """Find the speech, music, sound effects and silence in recordings of up to three hours."""
    from mused_engine.classify import segmenting

    def process(path: Path) -> Result:
        found = segmenting.segment(path, method=method)
        return {
            "method": found.method,
            "method_version": found.version,
            "duration_s": found.duration_s,
            "segments": msgspec.to_builtins(found.segments),
        }

    report(each(audio, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    say(result["file"])
    rows = ([_clock(part["start_s"]), _clock(part["end_s"]), part["label"]] for part in result["segments"])
    table(["From", "To", "Sound"], rows)


def _clock(seconds: float) -> str:
    minutes, tenths = divmod(round(seconds * 10), 600)
    return f"{minutes // 60}:{minutes % 60:02}:{tenths / 10:04.1f}"
