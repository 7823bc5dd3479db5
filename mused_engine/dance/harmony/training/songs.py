"""The labelled sets: pop songs for piano, and Chinese folk tunes."""

import gzip
import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.corpus.rendering import Voice, midi_voices
from mused_engine.corpus.sources import FOLK_TICKS, Row, Sources, in_held_out_group
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.dance.harmony.names import pitch_class

FOLK_QUARTER_S = 0.7


@dataclass(frozen=True, eq=False)
class Song:
    midi: Path
    chords: tuple[Span, ...]
    keys: tuple[tuple[float, int], ...]  # from when
    rhythm: Rhythm  # without beats where none were labelled
    phrasings: tuple[tuple[Span, ...], ...]  # one for each annotator

    @cached_property
    def piano(self) -> Voice:
        return Voice.of(sorted(row for voice in midi_voices(self.midi) for row in voice.notes.tolist()))


@dataclass(frozen=True, eq=False)
class FolkTune:
    notes: Floats  # onset_s, offset_s, pitch
    gong: int
    mode: str  # from the last note, so it may be "other"


def pop_songs(sources: Sources, *, held_out: bool) -> list[Song]:
    songs = []
    for row in _share(sources.index("dance/harmony_structure"), held_out=held_out):
        labels = json.loads(Path(row["file"]).with_name(row["labels"]).read_bytes())
        beats = labels.get("beats") or ()
        downbeats_s = tuple(time_s for time_s, count in beats if count == 1)
        phrasings = filter(None, (labels.get("phrases1"), labels.get("phrases2")))
        song = Song(
            Path(row["file"]),
            tuple(Span(*chord) for chord in labels["chords"]),
            tuple((time_s, pitch_class(name) + 12 * name.endswith("m")) for time_s, name in labels["keys"]),
            Rhythm(tuple(time_s for time_s, _ in beats), downbeats_s, None, None, ()),
            tuple(tuple(Span(*phrase) for phrase in phrases) for phrases in phrasings),
        )
        songs.append(song)
    return songs


def folk_tunes(sources: Sources, *, held_out: bool) -> list[FolkTune]:
    notes = {name: _timed(rows, FOLK_QUARTER_S / FOLK_TICKS) for name, rows in sources.folk_notes().items()}
    rows = _share(sources.index("dance/pentatonic"), held_out=held_out)
    return [FolkTune(notes[row["id"]], int(row["gong_pc"]), row["mode_from_final"]) for row in rows]


def listed_tunes(sources: Sources, name: str) -> list[Floats]:
    lines = gzip.decompress(sources.melody_path(name).read_bytes()).splitlines()
    return [_timed(json.loads(line)["notes"], 0.001) for line in lines]


def _share(rows: Iterable[Row], *, held_out: bool) -> list[Row]:
    """A fifth of the groups are held out, and no network for harmony or sections learns from them."""
    return [row for row in rows if in_held_out_group(row) == held_out]


def _timed(rows: list[list[int]], unit_s: float) -> Floats:
    onsets, durations, pitches = np.array(rows, np.float64).T
    return np.column_stack([onsets * unit_s, (onsets + durations) * unit_s, pitches])
