"""Every command, from start to exit, in the school's data folder."""

import re
import resource
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from pathlib import Path

import click
import numpy as np

from benchmarks import ROOT
from benchmarks.timings import inputs
from mused.cli import main
from mused_engine.dance.sound import sound_of
from mused_engine.guzheng.synthetic import play
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.passage import passage_of
from mused_engine.singing.rhythm.synthetic import Room, perform_in
from mused_engine.singing.synthetic import sing
from tests.live_server import MUSED, environment, serving
from tests.synth import wav_bytes

LINES = (
    "score song.jps --to song.musicxml",
    "score song.musicxml --to song.mid",
    "score song.mid --to back.jps",
    "search hum.wav",
    "search --notes 1155665",
    "transcribe sung.wav",
    "assess song.jps sung.wav --as voice",
    "assess song.jps clapped.wav --as rhythm",
    "assess song.jps played.wav --as guzheng",
    "finger song.jps --instrument guzheng",
    "finger song.jps --instrument piano",
    "tag track.wav",
    "tag song.jps",
    "segment track.wav",
    "roster roster.csv",
    "study results.csv --control A",
    "library add songs",
    "train tags index.csv --name Timed",
    "encoder remove",
    "reset-password demo-student",
    "status",
    "django check",
    "backup school.zip --overwrite",
    "restore school.zip --replace",
)
"""In order, since some read what others wrote."""
LEFT_OUT = {
    r"train (?!tags)": "The `train` commands that rebuild shipped models, which take many minutes.",
    r"worker|sweeper": "`worker` and `sweeper`, which never end. `serve` starts both.",
    r"encoder add": "`encoder add`, whose time is that of fetching someone else's model.",
}
SONGS, CLIPS = 20, 12
"""At scale 1: in the folder that is added, and in the index that is learnt from."""


def names(group: click.Group = main) -> Iterator[str]:
    for name, command in group.commands.items():
        yield from (f"{name} {below}" for below in names(command)) if isinstance(command, click.Group) else [name]


def measure(folder: Path, scale: int, only: str) -> dict[str, float]:
    """CPU seconds. The school is in `folder / "data"`, and is changed."""
    covered = [*LEFT_OUT, "serve"]
    for name in names():
        if not any(line.startswith(name) for line in LINES) and not any(re.match(each, name) for each in covered):
            raise LookupError(f"`{name}` needs a line in commands.py.")
    _write_inputs(folder, scale)
    return {line: _cpu_s([*MUSED, *line.split()], folder) for line in LINES if re.search(only, line)}


def slowest_help_s(folder: Path) -> dict[str, float]:
    """CPU seconds of the slowest command's `--help`, started in each way."""
    lines = [[*name.split(), "--help"] for name in ("", *names())]
    slowest_s, slowest = max((_cpu_s([*MUSED, *line], folder), line) for line in lines)
    found = {" ".join(["mused", *slowest]): slowest_s}
    if (ROOT / ".venv" / "app.installed").exists():  # Otherwise it would first install everything.
        manage = [sys.executable, str(ROOT / "manage.py"), *slowest]
        found[" ".join(["python3 manage.py", *slowest])] = min(_cpu_s(manage, folder) for _ in range(2))
    return found


def start_up_s(folder: Path) -> float:
    """By the clock, until /api/health answers 200."""
    start_s = time.perf_counter()
    with serving(folder):
        return time.perf_counter() - start_s


def _cpu_s(command: Sequence[str], folder: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    run = subprocess.run(command, cwd=folder, env=environment(folder / "data"), capture_output=True, text=True)
    if run.returncode:
        raise RuntimeError(f"{command} failed: {run.stdout}{run.stderr}")
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _write_inputs(folder: Path, scale: int) -> None:
    passage, rng = passage_of(inputs.score(scale)), np.random.default_rng(0)
    clips = {f"clips/{number}.wav": ("played", "sung")[number % 2] for number in range(CLIPS * scale)}
    files = {
        "song.jps": inputs.song(inputs.LINES * scale).encode(),
        "hum.wav": inputs.hum(scale),
        "sung.wav": wav_bytes(sing(passage)),
        "clapped.wav": wav_bytes(perform_in(Room(), 1 + passage.onsets_s, rng=rng)),
        "played.wav": wav_bytes(play(passage)),
        "track.wav": wav_bytes(sound_of(inputs.score(scale))),
        "roster.csv": inputs.roster(scale),
        "results.csv": inputs.results([str(number) for number in range(inputs.ROWS * scale)]),
        "index.csv": "\n".join(["file,label", *map(",".join, clips.items())]).encode(),
    }
    for number in range(SONGS * scale):
        files[f"songs/{number}.jps"] = inputs.song(inputs.LINES, f"Song {number}").encode()
    for name, label in clips.items():
        line = read_jianpu_score(inputs.song(1, name)).score
        files[name] = wav_bytes(sound_of(line) if label == "played" else sing(passage_of(line)))
    for name, content in files.items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_bytes(content)
