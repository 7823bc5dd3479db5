"""Made-up lessons for the segmenter: speech, music, effects and quiet, spliced and then heard in one room.

Each class of the public data comes from a collection of its own. Here all pass through the same microphones, noise
and codec, so that none of those can stand for a class. Mandarin speech needs espeak-ng.
"""

import io
import subprocess
from collections.abc import Iterator, Sequence
from functools import cached_property

import av
import numpy as np
from scipy import signal

from mused_engine.arrays import Ints, Singles
from mused_engine.audio.decode import decode
from mused_engine.audio.spectra import RATE
from mused_engine.classify.moments import MOMENT, Moments, moments_of
from mused_engine.classify.results import SOUND_CLASSES, SoundClass
from mused_engine.corpus.clips import draw_clip
from mused_engine.corpus.drawing import one_of
from mused_engine.corpus.effects import mixed, produced
from mused_engine.corpus.rendering import Voice, render
from mused_engine.corpus.sources import LONGEST_S, Row, Sources, heard, in_held_out_group

LESSON_MOMENTS, LESSONS = 400, 1100
SHARES = (0.24, 0.33, 0.34, 0.09)
"""Of SOUND_CLASSES."""
SPOKEN, SOLOS, ENSEMBLES = 100, 220, 100
PITCHED_PROGRAMS = 112
"""General MIDI's programs after these are percussion and sound effects."""
ESPEAK_VOICES = ("m1", "m2", "m3", "m4", "m7", "f1", "f2", "f3", "f4", "f5", "klatt", "klatt2")


def is_held_out(row: Row) -> bool:
    """Of dance/audio_class: a quarter of the groups, and the music that is only for measuring."""
    return "rhythm_key" in row["file"] or in_held_out_group(row, one_in=4)


class TrainingSources(Sources):
    def index(self, name: str) -> list[Row]:
        return [row for row in super().index(name) if name != "dance/audio_class" or not is_held_out(row)]

    @cached_property
    def classes(self) -> dict[str, list[Singles]]:
        rows = self.index("dance/audio_class")
        return {label: [heard(row) for row in rows if row["label"] == label] for label in ("music", "effect")}


Pools = dict[SoundClass, list[tuple[float, Sequence[Singles]]]]
"""For each class, its kinds of recording, and the share of each."""


def draw_lessons(sources: Sources) -> Iterator[tuple[Moments, Ints]]:
    rng = np.random.default_rng(0)
    pools = pools_of(TrainingSources(sources.folder), rng)
    for _ in range(LESSONS):
        samples, labels = draw_lesson(pools, rng)
        yield moments_of([samples]), labels


def pools_of(sources: TrainingSources, rng: np.random.Generator) -> Pools:
    spoken = [_mandarin(rng) for _ in range(SPOKEN)]
    # A tune can lie outside its instrument's range.
    solos = [solo for _ in range(SOLOS) if (solo := _solo(sources, rng)).any()]
    clips = (draw_clip(sources, rng) for _ in range(ENSEMBLES))
    ensembles = [clip.samples for clip in clips if clip.kind not in ("speech", "effects")]
    # The public recordings have all been through Opus, so half of the others go through it too.
    spoken, solos, ensembles, sung = (
        [through_opus(samples, int(rng.integers(16, 40)) * 1000) if rng.random() < 0.5 else samples for samples in pool]
        for pool in (spoken, solos, ensembles, sources.singing)
    )
    return {
        "speech": [(0.82, sources.speech), (0.18, spoken)],
        "music": [(0.45, sources.classes["music"]), (0.22, sung), (0.23, solos), (0.1, ensembles)],
        "effect": [(0.93, sources.classes["effect"]), (0.07, [_applause(rng) for _ in range(30)])],
    }


def draw_lesson(pools: Pools, rng: np.random.Generator) -> tuple[Singles, Ints]:
    """Samples, and the place in SOUND_CLASSES of each moment."""
    stretches = []
    labels: list[int] = []
    while len(labels) < LESSON_MOMENTS:
        place = int(rng.choice(len(SOUND_CLASSES), p=SHARES))
        stretch = _stretch(SOUND_CLASSES[place], pools, rng)
        pause = int(rng.integers(10)) * (rng.random() < 0.3)
        stretches.append(np.pad(stretch, (0, -len(stretch) % MOMENT + pause * MOMENT)))
        labels += [place] * (len(stretches[-1]) // MOMENT)
    samples = np.concatenate(stretches)[: LESSON_MOMENTS * MOMENT]
    return in_classroom(samples, rng) if rng.random() < 0.7 else samples, np.array(labels[:LESSON_MOMENTS])


def in_classroom(samples: Singles, rng: np.random.Generator) -> Singles:
    """With echoes, a small microphone, steady noise, and any level."""
    if rng.random() < 0.7:
        samples = produced(samples, rng)
    noise = signal.lfilter([1], [1, -rng.uniform(0.3, 0.99)], rng.standard_normal(len(samples), np.float32))
    samples = mixed(samples, noise, below_db=rng.uniform(14, 45))
    if rng.random() < 0.5:
        band_hz = rng.uniform(40, 300), rng.choice((3600, 3900, rng.uniform(4000, 7900)))
        samples = signal.sosfilt(signal.butter(6, band_hz, "bandpass", fs=RATE, output="sos"), samples)
    return _at_level(samples, rng.uniform(-46, -18))


def through_opus(samples: Singles, bit_rate: int) -> Singles:
    file = io.BytesIO()
    with av.open(file, "w", format="ogg") as container:
        stream = container.add_stream("libopus", RATE, {"compression_level": "0"}, layout="mono")
        stream.bit_rate = bit_rate
        frame = av.AudioFrame.from_ndarray(_at_level(samples, -24)[None], format="flt", layout="mono")
        frame.rate, frame.pts = RATE, 0
        container.mux(stream.encode(frame) + stream.encode(None))
    return decode(file, max_seconds=LONGEST_S).samples


def _stretch(label: SoundClass, pools: Pools, rng: np.random.Generator) -> Singles:
    if label == "silence":
        return np.zeros(round(rng.uniform(2, 9) * RATE), np.float32)
    samples = _excerpt(label, pools, rng)
    # A teacher who counts over the music has not stopped it; music far under a voice is only its background.
    if label == "music" and rng.random() < 0.12:
        samples = mixed(samples, _excerpt("speech", pools, rng), below_db=rng.uniform(-3, 10))
    elif label == "speech" and rng.random() < 0.2:
        other = _excerpt(("music", "effect", "speech")[rng.integers(3)], pools, rng)
        samples = mixed(samples, other, below_db=rng.uniform(14, 28))
    elif label == "effect" and rng.random() < 0.3:
        samples = mixed(samples, _excerpt("effect", pools, rng)[::-1], below_db=rng.uniform(-10, 15))
    if rng.random() < 0.3:
        samples = produced(samples, rng)
    return _at_level(samples, rng.normal(-26, 4))


def _excerpt(label: SoundClass, pools: Pools, rng: np.random.Generator) -> Singles:
    """Faster or slower, which makes another speaker or instrument of it."""
    shares, kinds = zip(*pools[label], strict=True)
    kind = kinds[rng.choice(len(kinds), p=shares)]
    whole = one_of(kind, rng)
    loud = np.flatnonzero(np.abs(whole) > 0.01 * np.abs(whole).max())
    length = round(rng.uniform(3, 12) * RATE)
    start = rng.integers(loud[0], max(loud[-1] - length, loud[0]) + 1)
    samples = whole[start : min(start + length, loud[-1] + RATE // 5)]
    stretch = round(20 * rng.lognormal(0, 0.25 if label == "effect" else 0.12))
    return np.asarray(signal.resample_poly(samples, stretch, 20), np.float32)


def _at_level(samples: Singles, level_db: float) -> Singles:
    return np.asarray(samples * 10 ** (level_db / 20) / (samples.std() + 1e-9), np.float32)


def _mandarin(rng: np.random.Generator) -> Singles:
    """Random phrases of common characters, which are the first level of GB 2312."""
    phrases = (rng.integers((0xB0, 0xA1), (0xD7, 0xFF), (rng.integers(3, 12), 2), np.uint8) for _ in range(5))
    text = "，".join(phrase.tobytes().decode("gb2312") for phrase in phrases)
    voice = ["-v", f"cmn-latn-pinyin+{rng.choice(ESPEAK_VOICES)}", "-s", str(rng.integers(140, 240))]
    command = ["espeak-ng", *voice, "-p", str(rng.integers(25, 80)), "--stdout"]
    wav = subprocess.run(command, input=text.encode(), capture_output=True, check=True).stdout
    return decode(io.BytesIO(wav), max_seconds=LONGEST_S).samples


def _solo(sources: Sources, rng: np.random.Generator) -> Singles:
    """A folk tune on any instrument. Half are played with vibrato and slides, as a sound font's notes never are."""
    onsets, lengths, pitches = one_of(sources.folk_tunes, rng).T
    times_s = np.column_stack([onsets, onsets + lengths]) * rng.uniform(0.35, 1.4)
    notes = np.column_stack([times_s, pitches + rng.integers(-14, 13), rng.uniform(60, 115, len(pitches))])
    samples = render([Voice(notes, int(rng.integers(PITCHED_PROGRAMS)))], seconds=12)
    if rng.random() < 0.5:
        return samples
    clock_s = np.arange(len(samples)) / RATE
    sounding = np.searchsorted(times_s[:, 0], clock_s, "right").clip(1) - 1
    slides = rng.choice((0, 0, -2, -1, 2), len(notes))[sounding] * np.exp(-abs(clock_s - times_s[sounding, 0]) / 0.1)
    vibrato = rng.uniform(0, 0.9, len(notes))[sounding] * np.sin(2 * np.pi * rng.uniform(4, 7) * clock_s)
    places = np.cumsum(2 ** ((slides + vibrato) / 12))
    return np.asarray(np.interp(places, np.arange(len(samples)), samples), np.float32)


def _applause(rng: np.random.Generator) -> Singles:
    claps = (rng.random(6 * RATE) < rng.uniform(10, 150) / RATE) * rng.lognormal(0, 0.6, 6 * RATE)
    bursts = signal.lfilter([1], [1, -np.exp(-1 / (rng.uniform(0.003, 0.012) * RATE))], claps)
    hands = signal.butter(1, (rng.uniform(400, 1200), rng.uniform(2000, 5000)), "bandpass", fs=RATE, output="sos")
    return produced(signal.sosfilt(hands, bursts * rng.standard_normal(len(bursts))).astype(np.float32), rng)
