"""Trains the network that hears which strings were plucked. It learns from synthetic playing alone."""

import io

import numpy as np
import torch
from scipy import signal

from mused_engine.arrays import Singles
from mused_engine.audio.spectra import RATE, padded
from mused_engine.guzheng.instrument import STRINGS, TUNINGS
from mused_engine.guzheng.listening.onsets import onsets_of
from mused_engine.guzheng.listening.plucks import features_at
from mused_engine.guzheng.synthetic import Pluck, plucks_of, sound_of
from mused_engine.guzheng.synthetic_sound import Strings, recorded
from mused_engine.networks.training import Report
from mused_engine.score.model import Mark

TAKES, TAKE_S, EPOCHS, BATCH = 1400, 10, 8, 512
SAME_ONSET_S, SAME_PITCH = 0.05, 0.4
EASY_SHARE = 0.1
"""Of the pitches that are far from any pluck, only this share is learnt from."""
CONFUSABLE = (0, 1, 2, 7, 12, 19, 24, 28, 31)
MARKS = (Mark.SLIDE_UP, Mark.SLIDE_DOWN, Mark.SLIDE_RETURN, Mark.VIBRATO, Mark.TREMOLO, Mark.HUAZHI, Mark.GLISSANDO_UP)


def improvised(rng: np.random.Generator) -> list[Pluck]:
    tuning = list(TUNINGS.values())[rng.integers(len(TUNINGS))]
    offsets = rng.normal(0, 0.15) + rng.normal(0, 0.07, STRINGS + 1)
    beat_s, chords, bass = rng.choice([0.13, 0.18, 0.24, 0.3, 0.5, 1, 1]), rng.uniform(0, 0.3), rng.uniform(0, 0.6)
    now_s, string, plucks = rng.uniform(0, 0.5), int(rng.integers(1, STRINGS + 1)), []
    while now_s < TAKE_S:
        string = int(np.clip(string + rng.choice([-5, -2, -1, -1, 0, 0, 1, 1, 2, 5]), 1, STRINGS))
        length_s = beat_s * rng.choice([1, 1, 1, 2, 2, 3])
        marks = [MARKS[rng.integers(len(MARKS))]] if length_s > 0.15 and rng.random() < 0.3 else []
        together = {string: marks}
        if rng.random() < chords:
            together.setdefault(min(string + int(rng.choice([5, 5, 5, 1, 2, 3])), STRINGS), [])
        while rng.random() < bass and len(together) < 4:
            together.setdefault(int(rng.integers(9, STRINGS + 1)), [])
        for each, signs in together.items():
            pitch = tuning.pitch_of(each) + offsets[each] + (rng.uniform(0.5, 2.2) if rng.random() < 0.07 else 0)
            onset_s, level = max(now_s + rng.normal(0, 0.01), 0), rng.lognormal(0, 0.45 if each == string else 0.6)
            played = plucks_of(pitch, signs, tuning, rng, onset_s=onset_s, length_s=length_s)
            plucks += [pluck._replace(level=pluck.level * level) for pluck in played]
        now_s += length_s
    return plucks


def distraction(rng: np.random.Generator) -> Singles:
    """A metronome's click or beep, a knock, or a spoken syllable."""
    times_s = np.arange(int(rng.uniform(0.1, 0.4) * RATE)) / RATE
    kind = rng.integers(4)
    if kind == 0:
        sound = rng.normal(size=len(times_s)) * np.exp(-times_s / rng.uniform(0.002, 0.08))
    elif kind == 1:
        sound = np.sin(2 * np.pi * rng.uniform(400, 2500) * times_s) * np.exp(-times_s / rng.uniform(0.004, 0.025))
        sound *= times_s < rng.uniform(0.02, 0.1)
    else:
        hz = rng.uniform(85, 280) * 2 ** (rng.normal(0, 0.8) * times_s + 0.02 * np.sin(rng.uniform(20, 60) * times_s))
        sound = np.diff(np.cumsum(hz * rng.normal(1, 0.1, len(hz))) // RATE, prepend=0)
        for formant_hz in rng.uniform([250, 900], [850, 2500]):
            sound = signal.lfilter([1], [1, -1.94 * np.cos(2 * np.pi * formant_hz / RATE), 0.94], sound)
        sound *= np.minimum(times_s / rng.uniform(0.005, 0.06), 1) * np.minimum(times_s[::-1] / 0.04, 1)
    return np.asarray(sound / np.abs(sound).max(), np.float32)


def examples(seed: int) -> tuple[Singles, Singles]:
    rng = np.random.default_rng(seed)
    plucks = improvised(rng) if seed % 14 else []
    samples = sound_of(plucks, Strings.drawn(rng), rng) if plucks else np.zeros(TAKE_S * RATE, np.float32)
    for _ in range(int(rng.choice([0, 0, 12])) if plucks else 50):
        sound = distraction(rng) * rng.uniform(0.2, 2)
        start = rng.integers(len(samples) - len(sound))
        samples[start : start + len(sound)] += sound
    take = padded(recorded(samples, rng, noise_db=rng.uniform(-60, -18)) if seed % 9 else samples)
    onsets = onsets_of(take)
    features, pitches = features_at(take, onsets)
    labels, kept = np.zeros(pitches.shape, np.float32), rng.random(pitches.shape) < EASY_SHARE
    for pluck in plucks:
        gaps_s = np.abs(onsets / RATE - pluck.onset_s)
        for row in np.flatnonzero((gaps_s <= max(gaps_s.min(), 0.02)) & (gaps_s < SAME_ONSET_S)):
            distances = np.abs(pitches[row] - pluck.pitches[:30].mean())
            labels[row, distances < SAME_PITCH] = 1
            kept[max(row - 1, 0) : row + 2, distances < 0.5] = True
            kept[row] |= np.isin(np.rint(distances), CONFUSABLE)
    return features[kept].astype(np.float16), labels[kept]


def fitted(features: torch.Tensor, labels: torch.Tensor, report: Report) -> torch.nn.Module:
    torch.manual_seed(0)
    linear, bend = torch.nn.Linear, torch.nn.ReLU()
    network = torch.nn.Sequential(linear(features.shape[1], 128), bend, linear(128, 64), bend, linear(64, 1))
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 4e-3, total_steps=EPOCHS * (len(labels) // BATCH + 1))
    for epoch in range(EPOCHS):
        losses = []
        for batch in torch.split(torch.randperm(len(labels)), BATCH):
            guesses = network(features[batch].float())[:, 0]
            loss = torch.nn.functional.binary_cross_entropy_with_logits(guesses, labels[batch])
            optimiser.zero_grad()
            torch.autograd.backward(loss)
            optimiser.step()
            schedule.step()
            losses.append(loss.item())
        report(f"epoch {epoch + 1}: loss {np.mean(losses):.4f}")
    return network


def trained_weights(*, report: Report, takes: int = TAKES) -> bytes:
    torch.set_num_threads(1)
    features, labels = (np.concatenate(each) for each in zip(*map(examples, range(takes)), strict=True))
    report(f"{len(labels):,} examples, {labels.sum():,.0f} of them plucks")
    network, file = fitted(torch.from_numpy(features), torch.from_numpy(labels), report), io.BytesIO()
    np.savez(file, *(each.detach().numpy().T.astype(np.float16) for each in network.parameters()))
    return file.getvalue()
