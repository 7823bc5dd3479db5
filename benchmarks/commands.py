"""How long each command takes from start to exit, on a warm data folder: `python -m benchmarks.commands`."""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks import DATA, STARTER

RUNS = 5


def main() -> None:
    singing, tune = DATA / "singing", STARTER / "twinkle-twinkle.jps"
    hums = sorted((singing / "mirqbsh").glob("*_00014.flac"))
    lists = [singing / "melodies" / f"{name}.jsonl.gz" for name in ("mirqbsh", "ioacas", "essen2000")]
    folk = sorted((DATA / "guzheng" / "folk").glob("*xml"))
    tracks = sorted((DATA / "dance" / "rhythm_key").glob("*.opus"))
    commands: dict[str, list[str | Path]] = {
        "--help": ["--help"],
        "library add, 2,239 melodies that it has": ["library", "add", *lists],
        "search, 1 hum": ["search", hums[0]],
        "search, 10 hums": ["search", *hums[:10]],
        "score, 1 file": ["score", folk[0]],
        f"score, {len(folk)} files": ["score", *folk],
        "assess as voice, 1 take": ["assess", tune, hums[0], "--as", "voice"],
        "assess as voice, 10 takes": ["assess", tune, *hums[:10], "--as", "voice"],
        "finger, 1 file": ["finger", folk[0], "--instrument", "guzheng"],
        f"finger, {len(folk)} files": ["finger", *folk, "--instrument", "guzheng"],
        "transcribe, 1 hum": ["transcribe", hums[0]],
        "transcribe, 10 hums": ["transcribe", *hums[:10]],
        "tag, 1 clip": ["tag", tracks[0]],
        "tag, 10 clips": ["tag", *tracks[:10]],
        "segment, 1 clip": ["segment", tracks[0]],
        "segment, 10 clips": ["segment", *tracks[:10]],
    }
    with tempfile.TemporaryDirectory() as data:
        environment = {**os.environ, "MUSED_DATA": data, "DATABASE_URL": "", "REDIS_URL": ""}
        for name, arguments in commands.items():
            seconds = []
            for _ in range(1 + RUNS):  # The first run fills the caches.
                started = time.perf_counter()
                command = [sys.executable, "-m", "mused", *arguments]
                subprocess.run(command, env=environment, stdout=subprocess.DEVNULL, check=True)
                seconds.append(time.perf_counter() - started)
            print(f"{name}: {statistics.median(seconds[1:]):.2f} s")


if __name__ == "__main__":
    main()
