from collections import Counter
from pathlib import Path

import click
import msgspec

from mused.cli.output import Result, each, json_option, report, say_heading, status_of, table


@click.command()
@click.argument("files", nargs=-1, required=True)
@json_option
def tag(files: tuple[str, ...], as_json: bool) -> None:
    """Give the rhythm, melody, harmony, sections, emotion and style of recordings or scores."""
    from mused.startup import prepare

    prepare()
    from apps.dance.styles import guess_styles
    from apps.dance.vocabularies.tagging import tags_for
    from mused_engine.audio.features import Features
    from mused_engine.dance.analysis import analyse
    from mused_engine.dance.opening import open_track

    def process(path: Path) -> Result:
        with path.open("rb") as file:
            audio, reading = open_track(file, path.name)
        features = Features(audio)
        found = analyse(features, score=reading.score if reading else None)
        rhythm, doubt = found.rhythm, found.doubt
        tags = {"style": guess_styles(rhythm.tempo_bpm, rhythm.beats_per_bar), **tags_for(features)}
        return {
            **status_of(doubt),
            "duration_s": found.duration_s,
            **msgspec.structs.asdict(rhythm),
            **msgspec.structs.asdict(found.harmony),
            "sections": found.sections,
            "melody": found.melody,
            "emotion": found.emotion,
            "tags": {
                name: [{"label": label, "probability": round(chance, 4)} for label, chance in ranked]
                for name, ranked in tags.items()
            },
            "methods": found.methods,
            "warnings": reading.warnings if reading else (),
        }

    report(each(files, process), show=_show, as_json=as_json)


def _show(result: Result) -> None:
    say_heading(result["file"], result)
    tempo_bpm, mode, pitches = result["tempo_bpm"], result["pentatonic"], [note.pitch for note in result["melody"]]
    seconds_on: Counter[str] = Counter()
    for chord in result["chords"]:
        seconds_on[chord.label] += round(chord.end_s - chord.start_s)
    del seconds_on["N"]
    rows = {
        "Length": _clock(result["duration_s"]),
        "Tempo": f"{tempo_bpm:.0f} beats a minute" if tempo_bpm else "no steady beat",
        "Metre": result["beats_per_bar"] and f"in {result['beats_per_bar']}, {len(result['downbeats_s'])} bars",
        "Key": result["key"],
        "Pentatonic": f"{mode.mode} mode, gong on {_letter(mode.gong)}" if mode else "no",
        "Main chords": "  ".join(label for label, _ in seconds_on.most_common(6)),
        "Sections": ", ".join(f"{span.label} {_clock(span.start_s)}" for span in result["sections"]),
        "Melody": pitches and f"{len(pitches)} notes, {_note_name(min(pitches))} to {_note_name(max(pitches))}",
        "Emotion": _strongest(result["emotion"]),
    }
    tags = [(name, _strongest({t["label"]: t["probability"] for t in best})) for name, best in result["tags"].items()]
    rows_with_tags = [*rows.items(), *((f"Tag: {name}", text) for name, text in tags)]
    table(["Element", "Found"], [(name, text or "none") for name, text in rows_with_tags])


def _strongest(shares: dict[str, float]) -> str:
    return ", ".join(f"{name} {shares[name]:.0%}" for name in sorted(shares, key=lambda name: -shares[name])[:3])


def _clock(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(round(seconds), 60))


def _note_name(pitch: float) -> str:
    return f"{_letter(round(pitch))}{round(pitch) // 12 - 1}"


def _letter(pitch: int) -> str:
    from mused_engine.score.spelling import key_name

    return key_name((7 * pitch + 4) % 12 - 4)
