"""Short clips of varied music, each with its beats and bars, and of sound that has no pulse."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.spectra import RATE
from mused_engine.corpus import arranging, styles
from mused_engine.corpus.composing import plan_for, tune_for
from mused_engine.corpus.drawing import by_share, one_of
from mused_engine.corpus.effects import distorted, mixed, produced
from mused_engine.corpus.rendering import Voice, midi_voices, render
from mused_engine.corpus.sources import Sources
from mused_engine.metres import BEATS_IN, Metre

CLIP_S = 20
LEAD_S = 1.5
"""Rendered before the clip starts, so that it opens in the middle of the music."""
STRAIGHT = (0.5, 0.5)
SHARES = {"song": 14.0, "folk tune": 4.0, "free time": 4.0, "speech": 2.0, "effects": 1.0} | {
    name: style.share for name, style in styles.STYLES.items()
}


@dataclass(frozen=True, eq=False)
class Clip:
    samples: Singles
    kind: str
    beats_s: Floats  # empty where there is no pulse
    places: Ints  # of each beat in its bar, from 0
    metre: Metre | None


def draw_clip(sources: Sources, rng: np.random.Generator) -> Clip:
    return clip_of(by_share(list(SHARES), list(SHARES.values()), rng), sources, rng)


def clip_of(kind: str, sources: Sources, rng: np.random.Generator) -> Clip:
    """`kind` is a key of SHARES, or "hiss"."""
    if kind in styles.STYLES:
        return _composed(kind, sources, rng)
    if kind == "song":
        return _song(sources, rng)
    if kind == "folk tune":
        return _folk_tune(sources, rng)
    if kind == "free time":
        samples = render(_free_voices(rng), seconds=CLIP_S)
    elif kind == "hiss":
        samples = rng.standard_normal(CLIP_S * RATE, np.float32)
    else:
        pool = sources.speech if kind == "speech" else sources.effects
        samples = np.resize(np.concatenate([one_of(pool, rng) for _ in range(5)]), CLIP_S * RATE)
    return Clip(produced(samples, rng), kind, np.zeros(0), np.zeros(0, np.int64), None)


def _composed(kind: str, sources: Sources, rng: np.random.Generator) -> Clip:
    style = styles.STYLES[kind]
    slowest, fastest = style.bpm
    bpm = slowest * (fastest / slowest) ** float(rng.random(2) @ (0.8, 0.2))
    plan = plan_for(style, int((CLIP_S + 8) * bpm / 60 / BEATS_IN[style.metre]) + 9, rng)
    alone = rng.random() < style.alone
    loose = 0 if rng.random() < (0.55 if alone else 0.15) else rng.uniform(0.2, 1)
    beats_s = arranging.wandering_beats(len(plan.roots) + 1, bpm, style.rubato * loose, rng)
    swing = rng.uniform(*style.swing), 0.5
    if style.tune == "pop" and swing[0] < 0.53 and bpm < 115 and rng.random() < 0.25:
        swing = 0.5, rng.uniform(0.55, 0.67)
    tune = Voice(tune_for(plan, style.tune, rng, octave=4), rng.choice(style.leads), gain_db=rng.uniform(-3, 4))
    voices = [tune] if alone else [tune, *arranging.backing(style, plan, rng)]
    if alone and rng.random() < 0.45:
        voices.append(arranging.held_chords(plan, rng.choice(style.backers), gain_db=rng.uniform(-8, 0)))
    drummed = not alone and rng.random() < style.drummed
    recorded = _groove(sources, style.grooves, beats_s, rng) if drummed and rng.random() < 0.4 else []
    if drummed and not recorded:
        voices.append(arranging.drums(style, plan, rng))
    voices = [arranging.resting(v, plan, rng) if not alone and rng.random() < 0.25 else v for v in voices]
    voices = [arranging.performed(v, beats_s, swing=swing, loose=loose / (1 + v.drums), rng=rng) for v in voices]
    start_s = beats_s[0] - 2 if rng.random() < 0.15 else rng.uniform(0, beats_s[8 * plan.beats])
    sung = not alone and style.tune in ("pop", "swing") and rng.random() < 0.65
    samples = _recorded(voices + recorded, start_s, sources, rng, sung=sung, clean=alone and rng.random() < 0.4)
    kept = _within(beats_s[:-1], start_s)
    return Clip(samples, kind, beats_s[kept] - start_s - LEAD_S, kept % plan.beats, style.metre)


def _song(sources: Sources, rng: np.random.Generator) -> Clip:
    """A person's piano arrangement, on other instruments, with rubato or with a drummer."""
    path = one_of(sources.songs, rng)
    written_s, places = np.array(json.loads(path.with_suffix(".json").read_bytes())["beats"]).T
    notes = np.concatenate([voice.notes for voice in midi_voices(path)])
    notes = notes[notes[:, 0] >= written_s[0] - 0.1] + (0, 0, rng.integers(-5, 6), 0)
    notes[:, :2] = np.interp(notes[:, :2], written_s, np.arange(len(written_s)))
    drummed = rng.random() < 0.4
    bpm = 60 / np.median(np.diff(written_s)) * rng.uniform(0.9, 1.35)
    beats_s = arranging.wandering_beats(len(written_s), bpm, 0 if drummed else rng.uniform(0, 0.07), rng)
    pool = styles.KEYS + styles.GUITARS + styles.SYNTHS if drummed else styles.CONCERT + styles.GUITARS
    programs = rng.choice(pool, 3) if rng.random() < 0.6 else [rng.choice(pool)] * 3
    registers = np.digitize(notes[:, 2], (50, 68))
    voices = [Voice(notes[registers == register], program) for register, program in enumerate(programs)]
    voices = [arranging.performed(voice, beats_s, swing=STRAIGHT, loose=0.3, rng=rng) for voice in voices[::-1]]
    start_s = rng.uniform(0, max(beats_s[-1] - CLIP_S - 5, 0))
    kept = _within(beats_s, start_s)
    if drummed:
        first = kept[np.argmax(places[kept] == 1)]
        voices += _groove(sources, ("rock", "pop", "funk", "soul", "hiphop"), beats_s[first % 4 :], rng)
    samples = _recorded(voices, start_s, sources, rng, sung=rng.random() < 0.3)
    return Clip(samples, "song", beats_s[kept] - start_s - LEAD_S, places[kept].astype(np.int64) - 1, 4)


def _folk_tune(sources: Sources, rng: np.random.Generator) -> Clip:
    onsets, lengths, pitches = one_of(sources.folk_tunes, rng).T
    verse, loose = 2 * np.ceil((onsets[-1] + lengths[-1]) / 2), rng.choice((0, 0.5, 1))
    notes = np.column_stack([onsets, onsets + 0.95 * lengths, pitches + rng.integers(-7, 6), np.full(len(onsets), 90)])
    notes = np.concatenate([notes + np.array([start, start, 0, 0]) for start in np.arange(0, 100, verse)])
    beats_s = arranging.wandering_beats(100, rng.uniform(60, 135), 0.04 * loose, rng)
    players = [Voice(notes, program) for program in rng.choice(styles.FOLK, rng.integers(1, 4))]
    voices = [arranging.performed(voice, beats_s, swing=STRAIGHT, loose=loose, rng=rng) for voice in players]
    kept = _within(beats_s, start_s := rng.uniform(0, 10))
    samples = _recorded(voices, start_s, sources, rng, sung=False)
    return Clip(samples, "folk tune", beats_s[kept] - start_s - LEAD_S, kept % 2, 2)


def _free_voices(rng: np.random.Generator) -> list[Voice]:
    """Runs that hurry or slow, between held notes of any length, as in 散板."""
    gaps_s: list[float] = []
    while sum(gaps_s) < CLIP_S:
        first_s, last_s = np.exp(rng.uniform(np.log(0.07), np.log(0.9), 2))
        run = np.geomspace(first_s, last_s, rng.integers(1, 9))
        gaps_s += [*(run * rng.lognormal(0, 0.25, len(run))), rng.uniform(0.7, 3)]
    ends_s = np.cumsum(gaps_s)
    degrees = np.abs(np.cumsum(rng.integers(-2, 3, len(ends_s))) % 20 - 10)
    pitches = rng.integers(50, 66) + np.round(degrees * 2.4 - 0.3)
    notes = np.column_stack([ends_s - gaps_s, ends_s, pitches, rng.uniform(55, 110, len(ends_s))])
    drone = Voice.of([(0, CLIP_S, pitches.min() - 12, rng.uniform(1, 60))], rng.choice(styles.PADS))
    return [Voice(notes, rng.choice(styles.FOLK + styles.CONCERT)), drone][: rng.integers(1, 3)]


def _groove(sources: Sources, names: Sequence[str], beats_s: Floats, rng: np.random.Generator) -> list[Voice]:
    """A drummer's recording at about this tempo, if there is one, looped and fitted to the beats."""
    bpm = 60 / np.median(np.diff(beats_s))
    fitting = [row for row in sources.grooves if row["style"] in names and 0.8 < float(row["bpm"]) / bpm < 1.25]
    if not fitting:
        return []
    row = one_of(fitting, rng)
    notes = midi_voices(Path(row["file"]))[0].varied(speed=60 / float(row["bpm"])).notes
    notes[:, 2] = np.select([notes[:, 2] == 22, notes[:, 2] == 26], [42, 46], notes[:, 2])  # the kit's hi-hat edges
    loop = max(notes[:, 0].max() // 8 * 8, 8)
    notes = notes[notes[:, 0] < loop - 0.1]
    starts = np.arange(-8 * rng.integers(loop // 8), len(beats_s), loop)
    notes = np.concatenate([notes + np.array([start, start, 0, 0]) for start in starts])
    notes[:, 1] = notes[:, 0] + 0.5
    voice = Voice(notes[notes[:, 0] > -0.1], rng.choice(arranging.KITS), drums=True)
    return [arranging.performed(voice, beats_s, swing=STRAIGHT, loose=0, rng=rng)]


def _recorded(
    voices: list[Voice], start_s: float, sources: Sources, rng: np.random.Generator, *, sung: bool, clean: bool = False
) -> Singles:
    """The first voice is the tune. If it is `sung`, scraps of real voices take its rhythm."""
    seconds = LEAD_S + CLIP_S
    voices = [voice.excerpt(start_s, start_s + seconds) for voice in voices]
    pitched = [voice for voice in voices[sung and rng.random() < 0.6 :] if not voice.drums]
    samples = render(pitched, seconds=seconds, cents=rng.normal(0, 12))
    if any(voice.program in arranging.OVERDRIVEN for voice in pitched):
        samples = distorted(samples, drive=rng.uniform(0.3, 4))
    if kit := [voice for voice in voices if voice.drums]:
        drums = distorted(render(kit, seconds=seconds, cents=rng.uniform(-200, 200)), drive=rng.uniform(0.05, 0.7))
        samples = mixed(samples, drums, below_db=rng.uniform(-4, 14))
    if sung:
        singer = one_of(sources.speech if rng.random() < 0.45 else sources.singing, rng)
        line = _syllables(singer, voices[0].notes, len(samples), rng) if rng.random() < 0.7 else singer
        samples = mixed(samples, line, below_db=rng.uniform(-4, 8))
    return (samples if clean else produced(samples, rng))[round(LEAD_S * RATE) :]


def _syllables(singer: Singles, notes: Floats, length: int, rng: np.random.Generator) -> Singles:
    line = np.zeros(length, np.float32)
    for onset_s, offset_s in notes[:, :2] + rng.normal(0, 0.02, (len(notes), 1)):
        room = line[max(round(onset_s * RATE), 0) : max(round(offset_s * RATE), 0)]
        scrap = singer[rng.integers(max(len(singer) - len(room), 1)) :][: len(room)]
        ramp = np.arange(len(scrap))
        room[: len(scrap)] += scrap * np.minimum(np.minimum(ramp, ramp[::-1]) / (0.03 * RATE), 1)
    return line


def _within(beats_s: Floats, start_s: float) -> Ints:
    return np.flatnonzero((beats_s >= start_s + LEAD_S) & (beats_s < start_s + LEAD_S + CLIP_S))
