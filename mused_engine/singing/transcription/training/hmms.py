"""Trains the cepstral recogniser: its HMMs by forward-backward, and its 4-gram model by counting."""

from collections.abc import Iterable, Iterator
from dataclasses import asdict

import numba
import numpy as np
from safetensors.numpy import save

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S, track_pitch
from mused_engine.audio.spectra import RATE, padded
from mused_engine.corpus.sources import Sources
from mused_engine.networks.training import Report
from mused_engine.singing.sounds import voice_of
from mused_engine.singing.transcription.beam import STATES
from mused_engine.singing.transcription.cepstra import HIGH, LOW, features_of
from mused_engine.singing.transcription.cepstral import SEMITONES, WIDEST_STEP, Recogniser, component_fits, mixed
from mused_engine.singing.transcription.training.humming import made_up_hum
from mused_engine.singing.transcription.training.takes import Take, learned_and_held_out, recorded, transposed

MELODY_LISTS = ("anthology", "lieder", "pop909")
TRANSPOSITIONS, MADE_UP_HUMS = (-10, -5, 0, 5), 60
"""They spread the takes over every semitone of both voice ranges. Every other take is enough for so few Gaussians."""
COMPONENTS, ROUNDS = 8, 10
MOST_EXAMPLES = 2000
SMALLEST_VARIANCE_SHARE = 0.1
BACK_OFF_COUNT = 20
"""The shorter history counts as this many sightings of the longer."""


def trained_weights(sources: Sources, *, report: Report) -> bytes:
    rng = np.random.default_rng(0)
    examples: list[list[Singles]] = [[] for _ in range(len(SEMITONES) + 1)]
    for take in _takes(sources, rng):
        for model, features in _examples(take):
            examples[model].append(features)
    report(f"{sum(map(len, examples))} notes and silences")
    models = [trained_hmm(each[:: len(each) // MOST_EXAMPLES + 1], rng) for each in examples]
    means, variances, log_shares, stays = (np.array(arrays, np.float32) for arrays in zip(*models, strict=True))
    lists = map(sources.melody_list, MELODY_LISTS)
    grams = counted_grams(listed.melody.notes["pitch"] for melodies in lists for listed in melodies)
    return save(asdict(Recogniser(means, variances, log_shares, stays, grams)))


def _takes(sources: Sources, rng: np.random.Generator) -> Iterator[Take]:
    for take in map(_as_tracked, learned_and_held_out(sources)[0][::2]):
        for semitones in TRANSPOSITIONS:
            yield recorded(transposed(take, semitones + rng.uniform(-2.5, 2.5)), sources, rng)
    for _ in range(MADE_UP_HUMS):
        yield made_up_hum(rng)


def _as_tracked(take: Take) -> Take:
    """SSVD's pitches are often sharp of the sound, by up to a semitone in a low voice, so they are measured again."""
    voice, notes = voice_of(track_pitch(Audio(take.samples, RATE))), take.notes.copy()
    for note, (start, end) in zip(notes, _frames(take), strict=True):
        if voice.steadiness[start:end].any():
            note[2] = voice.centre(start, end)[0]
    return Take(take.samples, notes)


def _frames(take: Take) -> Ints:
    return np.rint(take.notes[:, :2] / FRAME_S).astype(np.int64)


def _examples(take: Take) -> Iterator[tuple[int, Singles]]:
    """Each note in every range that holds it, and each silence in both."""
    samples = padded(take.samples)
    for voice_range in (HIGH, LOW):
        pieces = np.split(features_of(samples, voice_range), _frames(take).ravel())
        models = np.rint(take.notes[:, 2] - voice_range - SEMITONES[0]).astype(int).tolist()
        notes = [
            (model, piece) for model, piece in zip(models, pieces[1::2], strict=True) if 0 <= model < len(SEMITONES)
        ]
        silences = [(len(SEMITONES), piece) for piece in pieces[::2]]
        yield from ((model, piece) for model, piece in notes + silences if len(piece) >= STATES)


def trained_hmm(examples: list[Singles], rng: np.random.Generator) -> tuple[Singles, Singles, Singles, Singles]:
    """Means, variances, log shares and stays, by Baum-Welch from a start that splits every example evenly."""
    features, lengths = np.concatenate(examples), np.array([len(example) for example in examples])
    states = np.concatenate([np.arange(length) * STATES // length for length in lengths])
    means = np.array([rng.choice(features[states == state], COMPONENTS) for state in range(STATES)])
    variances, log_shares = np.broadcast_to(features.var(0), means.shape), np.zeros(means.shape[:2], np.float32)
    occupancy, stays = np.eye(STATES)[states], np.zeros(STATES)
    for round_number in range(ROUNDS):
        fits = component_fits(features, means, variances, log_shares)
        totals = mixed(fits)
        if round_number > 1:
            occupancy = _forward_backward(totals.astype(np.float64), lengths, stays)
        shares = (occupancy[..., None] * np.exp(np.maximum(fits - totals[..., None], -30)) + 1e-9).astype(np.float32)
        counts = shares.sum(0)
        means = np.tensordot(shares, features, (0, 0)) / counts[..., None]
        variances = np.tensordot(shares, features**2, (0, 0)) / counts[..., None] - means**2
        variances = np.maximum(variances, SMALLEST_VARIANCE_SHARE * features.var(0))
        log_shares = np.log(counts / counts.sum(1, keepdims=True))
        stays = np.maximum(1 - len(examples) / occupancy.sum(0), 0.01)  # Every example leaves each state once.
    return means, variances, log_shares, stays.astype(np.float32)


@numba.njit(cache=True)
def _forward_backward(fits: Floats, lengths: Ints, stays: Floats) -> Floats:
    """The chance of each state at each frame, for examples laid end to end that each pass through every state."""
    stay, leave = np.log(stays), np.log1p(-stays)
    forward, backward = np.full(fits.shape, -np.inf), np.full(fits.shape, -np.inf)
    first = 0
    for last in lengths.cumsum() - 1:
        forward[first, 0], backward[last, -1] = fits[first, 0], 0
        for early in range(first + 1, last + 1):
            late = first + last - early
            for state in range(STATES):
                entered = forward[early - 1, state - 1] + leave[state - 1] if state else -np.inf
                forward[early, state] = (
                    np.logaddexp(forward[early - 1, state] + stay[state], entered) + fits[early, state]
                )
                backward[late, state] = stay[state] + fits[late + 1, state] + backward[late + 1, state]
                if state < STATES - 1:
                    left = leave[state] + fits[late + 1, state + 1] + backward[late + 1, state + 1]
                    backward[late, state] = np.logaddexp(backward[late, state], left)
        backward[first : last + 1] -= forward[last, -1]
        first = last + 1
    return np.asarray(np.exp(forward + backward))


def counted_grams(melodies: Iterable[Singles]) -> Singles:
    """Four notes are counted by their three intervals, which is the same as counting them in every key."""
    size = 2 * WIDEST_STEP + 1
    counts = np.zeros((size, size, size))
    for pitches in melodies:
        steps = np.rint(np.diff(pitches)).clip(-WIDEST_STEP, WIDEST_STEP).astype(int) + WIDEST_STEP
        np.add.at(counts, (steps[:-2], steps[1:-1], steps[2:]), 1)
    chances = np.full(size, 1 / size)
    for seen in (counts.sum((0, 1)), counts.sum(0), counts):
        chances = (seen + BACK_OFF_COUNT * chances) / (seen.sum(-1, keepdims=True) + BACK_OFF_COUNT)
    return np.asarray(np.log(chances), np.float32)
