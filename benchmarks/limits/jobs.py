"""What the server does with an upload and no command does, reported as a command would."""

import sys
from pathlib import Path

from apps.core.limits import LIMITS
from mused.cli.output import Result, each, report


def document(path: Path) -> Result:
    from mused_engine.documents import clean_document

    return {"bytes": len(clean_document(path.read_bytes(), max_megapixels=LIMITS.photo_megapixels).data)}


def copies(path: Path) -> Result:
    from mused_engine.audio.sound_track import write_sound_track
    from mused_engine.audio.video import has_picture, write_video

    sound = path.with_name("sound")
    with path.open("rb") as source:
        write_sound_track(source, sound, max_seconds=LIMITS.recording_seconds, progress=lambda _: None)
        if has_picture(source):
            with sound.open("rb") as sound_track:
                write_video(source, path.with_name("video"), sound_track=sound_track, progress=lambda _: None)
    return {}


def views(path: Path) -> Result:
    from mused_engine.score.formats import read_score, write_score
    from mused_engine.score.playback import playback_of
    from mused_engine.score.sheet import sheet_of

    score = read_score(path.read_bytes(), path.name).score
    sheet_of(score)
    playback_of(score)
    return {suffix: len(write_score(score, suffix)) for suffix in (".jps", ".musicxml", ".mid")}


def main() -> None:
    job = {"document": document, "copies": copies, "views": views}[sys.argv[1]]
    report(each([sys.argv[2]], job), show=print, as_json=True)
