"""The melody of a mix, and the cost of a whole analysis: `python -m benchmarks.dance_melody [--timing]`."""

import argparse
import json
import resource
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from mir_eval import melody as scoring
from mir_eval.beat import f_measure
from swift_f0 import SwiftF0, segment_notes

from benchmarks import DATA
from benchmarks.reference import SOURCES
from mused_engine.arrays import Floats
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.features import Features
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.audio.spectra import RATE
from mused_engine.corpus.effects import mixed
from mused_engine.corpus.sources import audio_of
from mused_engine.dance.analysis import analyse, warm_up
from mused_engine.dance.hummable import hummable
from mused_engine.dance.melody import melody_of_mix
from mused_engine.dance.melody.training.mixes import PV_S, UNKNOWN, Lead, Songs, played_lead, sung_leads
from mused_engine.dance.written import rhythm_of_score
from mused_engine.notes import MelodyNote
from mused_engine.score.formats import read_score
from mused_engine.score.melody import NOTE, Melody
from mused_engine.score.playing import perform
from mused_engine.search.finder import find_tune
from mused_engine.search.index import MelodyIndex

LEAD_DB = 5
PLAYED, PLAYED_S = 60, 8


@dataclass(frozen=True, eq=False)
class Mix:
    audio: Audio
    times_s: Floats
    pitches: Floats  # 0 for none

    @classmethod
    def of(cls, lead: Lead, samples: np.ndarray) -> "Mix":
        times_s = np.arange(PV_S / 2, len(samples) / RATE - PV_S / 2, PV_S)
        times_s = times_s[lead.pitches_at(times_s) != UNKNOWN]
        return cls(Audio(samples, RATE), times_s, lead.pitches_at(times_s))

    def under(self, notes: Sequence[MelodyNote]) -> Floats:
        pitches = np.zeros(len(self.times_s))
        for note in notes:
            pitches[(self.times_s >= note.onset_s) & (self.times_s < note.offset_s)] = note.pitch
        return pitches

    def scores(self, pitches: Floats) -> tuple[float, float]:
        """Raw pitch accuracy, and the share of the lead's silences that were given a pitch."""
        sounding, found = (self.pitches > 0) * 1.0, (pitches > 0) * 1.0
        if not found.any():
            return 0, 0
        accuracy = scoring.raw_pitch_accuracy(sounding, 100 * self.pitches, found, 100 * pitches)
        return accuracy, scoring.voicing_false_alarm(sounding, found)


def hummed(split: str) -> Iterator[Mix]:
    songs, rng = Songs.of(SOURCES, split), np.random.default_rng(1)
    for lead in sung_leads(SOURCES, split, ("mirqbsh",)):
        seconds = len(lead.samples) / RATE
        band = songs.band(songs.excerpt(seconds, rng)[1], seconds, rng)
        yield Mix.of(lead, mixed(lead.samples, band, below_db=LEAD_DB))


def played(split: str) -> Iterator[Mix]:
    songs, rng = Songs.of(SOURCES, split), np.random.default_rng(2)
    for _ in range(PLAYED):
        tune, rest = songs.excerpt(PLAYED_S, rng)
        lead = played_lead(tune, PLAYED_S, rng)
        yield Mix.of(lead, mixed(lead.samples, songs.band(rest, PLAYED_S, rng), below_db=LEAD_DB))


def accuracy(name: str, mixes: list[Mix]) -> None:
    swift = SwiftF0(threads=1, spin=False)

    def swift_notes(audio: Audio) -> list[MelodyNote]:
        notes = segment_notes(swift.detect(audio.samples / np.abs(audio.samples).max(), RATE))
        return [MelodyNote(note.start, note.end, 69 + 12 * np.log2(note.pitch_hz / 440)) for note in notes]

    finders: dict[str, Callable[[Audio], Sequence[MelodyNote]]] = {
        "MusEd's notes": lambda audio: melody_of_mix(Features(audio)),
        "swift-f0's notes": swift_notes,
    }
    minutes = sum(mix.audio.duration_s for mix in mixes) / 60
    print(f"{name}: {len(mixes)} mixes")
    for finder, find in finders.items():
        started = time.process_time()
        found = [find(mix.audio) for mix in mixes]
        spent_s = time.process_time() - started
        right, false = np.mean([mix.scores(mix.under(notes)) for mix, notes in zip(mixes, found, strict=True)], axis=0)
        print(
            f"  {finder}: raw pitch {right:.3f}, false alarms {false:.3f}, "
            f"{sum(map(len, found)) / minutes / 60:.1f} notes a second, {spent_s / minutes:.2f} s a minute"
        )


def searchable(split: str, mixes: list[Mix]) -> None:
    """Each song enters a library as the melody of one mix. Other singers' plain hums then look for it."""
    rows = [row for row in SOURCES.index("singing") if (row["corpus"], row["split"]) == ("mirqbsh", split)]
    chosen = {row["target"]: (row["singer"], mix) for row, mix in zip(rows, mixes, strict=True)}
    melodies = {}
    for target, (_, mix) in chosen.items():
        notes = hummable(melody_of_mix(Features(mix.audio)))
        melodies[target] = Melody(np.array([(n.onset_s, n.offset_s - n.onset_s, n.pitch) for n in notes], NOTE))
    others = SOURCES.melody_list("ioacas")
    index = MelodyIndex.of([*melodies.values(), *(each.melody for each in others)])
    hits = [
        [match.key == melodies[row["target"]].key for match in find_tune(index, audio_of(row)).matches]
        for row in rows
        if row["singer"] != chosen[row["target"]][0]
    ]
    first, ten = np.mean([(any(hit[:1]), any(hit)) for hit in hits], axis=0)
    print(f"  {len(hits)} hums among {len(melodies) + len(others)} melodies: {first:.3f} first, {ten:.3f} in ten")


def barlines() -> None:
    """On every ninth song. The thresholds were chosen on another ninth."""
    rows = [row for number, row in enumerate(SOURCES.index("dance/harmony_structure")) if number % 9 == 4]
    found, ruled = [], []
    for path in (Path(row["file"]) for row in rows if row["has_beats_phrases"] == "1"):
        beats = np.array(json.loads(path.with_suffix(".json").read_bytes())["beats"])
        score, downbeats_s = read_score(path.read_bytes(), path.name).score, beats[beats[:, 1] == 1, 0]
        rhythm, performance = rhythm_of_score(score), perform(score)
        assert rhythm
        found.append(f_measure(downbeats_s, np.array(rhythm.downbeats_s)))
        ruled.append(f_measure(downbeats_s, performance.seconds([bar.onset for bar in performance.bars])))
    print(f"Downbeat F1 of {len(found)} MIDI files: {np.mean(found):.3f}; of their own barlines {np.mean(ruled):.3f}")


def timing() -> None:
    clips = sorted((DATA / "dance" / "rhythm_key").glob("*.opus"))[:8]
    music = np.concatenate([decode(clip, max_seconds=MAX_TAKE_S).samples for clip in clips])
    warm_up()
    for minutes, runs in ((1, 5), (20, 1)):
        audio, spent_s = Audio(np.resize(music, minutes * 60 * RATE), RATE), []
        for _ in range(runs):
            started = time.process_time()
            analyse(Features(audio))
            spent_s.append(time.process_time() - started)
        peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10
        print(f"whole analysis of {minutes} min: {np.median(spent_s):.2f} s of CPU, {peak_mb} MB at the peak")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "test"], default="test")
    parser.add_argument("--timing", action="store_true", help="time the whole analysis instead")
    options = parser.parse_args()
    if options.timing:
        timing()
    else:
        hums = list(hummed(options.split))
        accuracy("Hums over a rendered band", hums)
        searchable(options.split, hums)
        accuracy("Rendered leads over their own accompaniment", list(played(options.split)))
        barlines()


if __name__ == "__main__":
    main()
