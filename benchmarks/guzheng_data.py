"""Scores and instruments for measuring the assessment of guzheng playing."""

import csv
import io
from functools import cache

import mido
import numba
import numpy as np

from benchmarks import DATA
from mused_engine.arrays import Floats, Singles
from mused_engine.audio.decode import Audio, decode
from mused_engine.audio.spectra import RATE, hertz
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.guzheng.synthetic_sound import BLOCK
from mused_engine.score.formats import read_score
from mused_engine.score.model import Mark
from mused_engine.score.passage import Passage, passage_of

OVERSAMPLING, LONGEST_PERIOD = 3, 1000
"""At the plain rate a delay line's high notes die at once."""
AUDIO = DATA / "guzheng" / "audio"
TECHNIQUES = (Mark.SLIDE_UP, Mark.SLIDE_DOWN, Mark.SLIDE_RETURN, Mark.VIBRATO, Mark.TREMOLO, Mark.GLISSANDO_DOWN)


@cache
def real_plucks() -> dict[int, Audio]:
    """By file, under ten times its MIDI pitch plus one for a CC0 note."""
    files = AUDIO.glob("*_midi*.flac")
    return {10 * int(file.stem[-2:]) + file.stem.startswith("cc0"): decode(file, max_seconds=60) for file in files}


def performance_passage() -> Passage:
    """Through a MIDI file, as a teacher would bring it."""
    with (AUDIO / "performance_score.csv").open() as file:
        rows = list(csv.DictReader(file))
    ends = (("offset_s", "note_off"), ("onset_s", "note_on"))
    events = sorted((round(480 * float(row[end])), kind, int(row["midi"])) for row in rows for end, kind in ends)
    track, now = mido.MidiTrack([mido.MetaMessage("set_tempo", tempo=1_000_000)]), 0
    for tick, kind, pitch in events:
        track.append(mido.Message(kind, note=pitch, time=tick - now))
        now = tick
    saved = io.BytesIO()
    mido.MidiFile(tracks=[track], ticks_per_beat=480).save(file=saved)
    return passage_of(read_score(saved.getvalue(), "performance.mid").score)


def passage_from(notes: list[tuple[float, float, int, tuple[Mark, ...]]]) -> Passage:
    """From each note's onset and length in seconds, pitch and marks."""
    onsets_s, lengths_s, pitches = np.array([note[:3] for note in notes], np.float64).T
    ids, bars = tuple(f"0.0.{row}" for row in range(len(notes))), onsets_s.astype(np.int64) // 2 + 1
    return Passage(ids, bars, onsets_s, lengths_s, onsets_s, lengths_s, pitches, tuple(note[3] for note in notes))


def made_up(seed: int, seconds: float = 24, *, marked: float = 0.5) -> Passage:
    """A tune in 1=D, with a technique on this share of its long notes. Odd seeds have a bass."""
    rng, tuning = np.random.default_rng(seed), TUNINGS["D"]
    notes: list[tuple[float, float, int, tuple[Mark, ...]]] = []
    now_s, string, beat_s = 0.0, 9, rng.uniform(0.28, 0.42)
    while now_s < seconds:
        string, beats = int(np.clip(string + rng.choice([-3, -2, -1, -1, 0, 1, 1, 2, 3]), 3, 15)), rng.integers(1, 4)
        mark = TECHNIQUES[rng.integers(len(TECHNIQUES))]
        fits = beats > 1 and (mark != Mark.GLISSANDO_DOWN or (string > 5 and bool(notes) and notes[-1][1] > 0.55))
        notes.append(
            (now_s, beats * beat_s, tuning.pitch_of(string), (mark,) if fits and rng.random() < marked else ())
        )
        if seed % 2 and rng.random() < 0.4:
            notes.append((now_s, beats * beat_s, tuning.pitch_of(int(rng.integers(16, 22))), ()))
        now_s += beats * beat_s
    return passage_from(notes)


def delay_line(pitches: Floats, rng: np.random.Generator) -> Singles:
    """A second synthesiser, after Karplus and Strong, on which the network was not trained."""
    periods = OVERSAMPLING * RATE / hertz(np.repeat(pitches, OVERSAMPLING * BLOCK))
    burst = np.convolve(rng.normal(size=int(periods[0])), np.hanning(rng.integers(10, 36)), "same")
    line = _circulate((burst - burst.mean()) / burst.std(), periods, rng.uniform(0.5, 1.2), rng.uniform(0.05, 0.25))
    return np.asarray(line.reshape(-1, OVERSAMPLING).mean(axis=1))


@numba.njit(cache=True)
def _circulate(burst: Floats, periods: Floats, ring_s: float, dullness: float) -> Singles:
    line = np.zeros(len(periods) + LONGEST_PERIOD, np.float32)
    line[LONGEST_PERIOD : LONGEST_PERIOD + len(burst)] = burst
    for now, period in enumerate(periods):
        at, part = int(LONGEST_PERIOD + now - period), (LONGEST_PERIOD + now - period) % 1
        early = dullness * (line[at - 1] + line[at + 1]) + (1 - 2 * dullness) * line[at]
        late = dullness * (line[at] + line[at + 2]) + (1 - 2 * dullness) * line[at + 1]
        line[LONGEST_PERIOD + now] += np.exp(-period / OVERSAMPLING / RATE / ring_s) * (
            (1 - part) * early + part * late
        )
    return line[LONGEST_PERIOD:]


def resampled(pitches: Floats, _: np.random.Generator) -> Singles:
    """The nearest real pluck, read faster or slower to follow the pitch."""
    key = min(real_plucks(), key=lambda key: abs(key / 10 - pitches[0]))
    source = real_plucks()[key].samples
    source = source[max(int((np.abs(source) > 0.1 * np.abs(source).max()).argmax()) - 40, 0) :]
    places = np.cumsum(2 ** ((np.repeat(pitches, BLOCK) - key // 10) / 12))
    return np.asarray(np.interp(places, np.arange(len(source)), source / np.abs(source).max(), right=0), np.float32)
