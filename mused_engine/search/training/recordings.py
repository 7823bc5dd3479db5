"""The real hums that search learns from and is measured on, alone and with sound behind them."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.pitch import PitchTrack, track_pitch
from mused_engine.score.melody import Melody
from mused_engine.score.melody_list import read_melody_list
from mused_engine.search.hum import Floats

LONGEST_S = 100
BEHIND_DB = 10
# Training takes the first of every so many clips of speech and of music, and the benchmark the one half way between.
SPEECH_STRIDE, MUSIC_STRIDE = 4, 6


@dataclass(frozen=True, eq=False)
class Recording:
    path: Path
    corpus: str
    singer: str
    target: str
    labels: Floats | None  # MIR-QBSH's own pitch for every second frame, 0 where unvoiced
    track: PitchTrack


def rows_in(folder: Path) -> list[tuple[Path, dict[str, str]]]:
    lines = (folder / "index.csv").read_text(encoding="utf-8").splitlines()
    return [(folder / row["file"], row) for row in csv.DictReader(lines)]


def read_clip(path: Path) -> Audio:
    return decode(path, max_seconds=LONGEST_S)


def read_recordings(data: Path, split: str) -> list[Recording]:
    folder = data / "singing"
    return [
        Recording(
            path,
            row["corpus"],
            row["singer"],
            row["target"],
            np.loadtxt(folder / row["labels"]) if row["labels"] else None,
            track_pitch(read_clip(path)),
        )
        for path, row in rows_in(folder)
        if (row["task"], row["split"]) == ("search", split)
    ]


def read_melodies(data: Path, *names: str) -> dict[str, Melody]:
    paths = (data / "singing" / "melodies" / f"{name}.jsonl.gz" for name in names)
    return {entry.id: entry.melody for path in paths for entry in read_melody_list(path.read_bytes())}


def read_backgrounds(data: Path, split: str) -> dict[str, list[Audio]]:
    speech = [path for path, row in rows_in(data / "dance" / "audio_class") if row["label"] == "speech"]
    music = [path for path, _ in rows_in(data / "dance" / "emotion")]
    return {
        name: [read_clip(path) for path in paths[0 if split == "train" else stride // 2 :: stride]]
        for name, paths, stride in (("speech", speech, SPEECH_STRIDE), ("music", music, MUSIC_STRIDE))
    }


def tracked_over(hum: Audio, backgrounds: list[Audio], rng: np.random.Generator) -> PitchTrack:
    """The pitch of a hum with one of the backgrounds BEHIND_DB weaker, looped or cut to fit."""
    behind = np.resize(backgrounds[rng.integers(len(backgrounds))].samples, len(hum.samples))
    gain = np.linalg.norm(hum.samples) / np.linalg.norm(behind) * 10 ** (-BEHIND_DB / 20)
    return track_pitch(Audio(hum.samples + np.float32(gain) * behind, hum.rate))
