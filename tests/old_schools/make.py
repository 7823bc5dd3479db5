"""Keeps a small made-up school for later versions to open: `python -m tests.old_schools.make`, at each release.

It writes VERSION.tar.xz, the data folder, and VERSION.zip, its backup. Neither is ever made again.
"""

import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

from mused import __version__

HERE = Path(__file__).resolve().parent
TUNE = "B: 小调 Little tune\nI: guzheng\nD: D\nP: 2/4\nJ: 140\nQ: 1 3 | 5/ 6/ 5 ||"
DANCE = "D: G\nP: 2/4\nJ: 160\nQ: 5 6/ 5/ | 3 2 | 3/ 5/ 2 | 1 - ||"


def fill_school(scratch):
    from django.utils.module_loading import autodiscover_modules

    from apps.dance.models import KeptDescription
    from apps.dance.services import add_track
    from apps.exercises.music import passage_for
    from apps.guzheng.fingering import open_draft
    from apps.jobs.worker import run_waiting_jobs
    from apps.library.editing import create_piece
    from apps.library.models import Piece
    from apps.recordings.models import Purpose
    from mused.demo import guzheng_players, steps, study, survey
    from mused.demo.cast import found_school
    from mused_engine.audio.decode import Audio
    from mused_engine.guzheng.instrument import tuning_named
    from mused_engine.score.formats import read_jianpu_score
    from mused_engine.singing.synthetic import sing
    from tests.live_server import PASSWORD

    Piece.objects.exclude(slug="ode-to-joy").delete()  # They would be most of the size.
    cast = found_school(PASSWORD)
    teacher, (singer, player, *_) = cast.teacher, cast.students
    classroom, _ = cast.classroom("旧班级 Old class", {"全体 All": [singer, player]})
    piece = create_piece(TUNE, owner=teacher, shared=True)
    terms = {"classroom": classroom, "version": piece.versions.get(), "opens_at": steps.day(-3)}

    words = steps.upload(teacher, Purpose.DOCUMENT, "歌词.pdf", b"%PDF-1.4\nla la la\n%%EOF").document
    sung = steps.set_work(teacher, kind="singing", title="唱 Sing", documents=[words], **terms)
    work = steps.hand_in(singer, sung, sing(passage_for(sung), wrong={1: 3}), at=steps.day(-2))
    steps.mark(work, teacher, mark=77.5, at=steps.day(-1))
    steps.comment(work, teacher, "第二个音偏高 🎵", bar=1, at=steps.day(-1))
    played = steps.set_work(teacher, kind="guzheng", title="弹 Play", **terms)
    playing = guzheng_players.attempt(passage_for(played), tuning_named("D"), skill=1, seed=0, slack_string=False)
    steps.hand_in(player, played, Audio(playing.samples[: 5 * playing.rate // 2], playing.rate), at=steps.day(-2))

    open_draft(piece, owner=teacher, instrument="guzheng")
    add_track(owner=teacher, title="秧歌 Yangge", source=read_jianpu_score(DANCE).score)
    study.run(cast)
    survey.ask(cast)
    train_vocabulary(scratch)
    autodiscover_modules("handlers")
    for lane in ("slow", "quick", "slow"):
        run_waiting_jobs(lane, worker="old")
    KeptDescription.objects.all().delete()  # They are large, and made again when needed.


def train_vocabulary(scratch):
    """It tells a low tune from a high one."""
    from mused.cli import main
    from mused_engine.score.formats import read_jianpu_score
    from mused_engine.score.passage import passage_of
    from mused_engine.singing.synthetic import sing
    from tests.synth import wav_bytes

    passage, lines = passage_of(read_jianpu_score(TUNE.replace("140", "40")).score), ["file,label"]
    for semitones in (*range(-18, -12), *range(6)):
        (scratch / f"{semitones}.wav").write_bytes(wav_bytes(sing(passage, semitones=semitones)))
        lines.append(f"{semitones}.wav,{'Low' if semitones < 0 else 'High'}")
    (scratch / "index.csv").write_text("\n".join(lines))
    main(
        ["train", "tags", str(scratch / "index.csv"), "--name", "Register", "--method", "linear"], standalone_mode=False
    )


def keep_school(scratch):
    from django.db import connection

    from mused.startup import prepare

    data = scratch / "data"
    os.environ.update(MUSED_DATA=str(data), DATABASE_URL="", REDIS_URL="")
    prepare()
    fill_school(scratch)
    connection.close()
    subprocess.run(
        [sys.executable, "-m", "mused", "backup", HERE / f"{__version__}.zip"], cwd=HERE.parents[1], check=True
    )
    with tarfile.open(HERE / f"{__version__}.tar.xz", "x:xz") as packed:
        for name in ("mused.sqlite3", "files", "cache"):
            packed.add(data / name, name)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        keep_school(Path(folder))
