"""What the segmenter hears in each tenth of a second. Only `levels_db` depends on how loud the recording is."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import numpy as np
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import MEL_HOP, PITCH_HOP, Features
from mused_engine.audio.spectra import RATE
from mused_engine.classify.musical import partials_of, steadiness_of
from mused_engine.classify.timbre import FLOOR, cepstra, pooled

MOMENT = PITCH_HOP
"""In samples."""
FRAMES, CEPSTRA = MOMENT // MEL_HOP, 14
BLOCK, CONTEXT = 600, 20
"""In moments: how much is analysed at once, and how much more is read on each side so that no seam shows."""
NEARBY = 15
"""Spectra are taken against the mean of this many moments."""
FAINTEST_REFERENCE_DB = -40
"""Or an empty room would be as loud as anything in its recording."""


@dataclass(frozen=True, eq=False)
class Moments:
    """A row for each moment."""

    cepstra: Singles  # (moments, FRAMES, CEPSTRA), for the HMM
    cues: Singles  # for the network
    levels_db: Singles  # against full scale
    peaks: Singles

    @property
    def relative_db(self) -> Singles:
        """Against the recording's loud passages."""
        return self.levels_db - np.float32(max(float(np.percentile(self.levels_db, 95)), FAINTEST_REFERENCE_DB))


def moments_of(pieces: Iterable[Singles]) -> Moments:
    """From samples at RATE in pieces of any size, of which about a minute is held at a time."""
    blocks = [[column[kept] for column in _heard(samples)] for samples, kept in _blocks(pieces)]
    return Moments(*map(np.concatenate, zip(*blocks, strict=True)))


def _blocks(pieces: Iterable[Singles]) -> Iterator[tuple[Singles, slice]]:
    held: list[Singles] = []
    count = lead = 0
    for piece in pieces:
        held.append(piece)
        count += len(piece)
        while count >= (end := (lead + BLOCK + CONTEXT) * MOMENT):
            samples = np.concatenate(held)
            yield samples[:end], slice(lead, lead + BLOCK)
            held, lead = [samples[end - 2 * CONTEXT * MOMENT :]], CONTEXT
            count = len(held[0])
    yield np.pad(np.concatenate(held), (0, -count % MOMENT)), slice(lead, None)


def _heard(samples: Singles) -> tuple[Singles, Singles, Singles, Singles]:
    # A damaged file of floats can hold any size of sample.
    rows = np.clip(samples, -4, 4).reshape(-1, MOMENT)
    rows -= rows.mean(axis=1, keepdims=True)
    features, count = Features(Audio(rows.ravel(), RATE)), len(rows)
    peaks = np.abs(rows).max(axis=1)
    mel = _against_nearby(features.mel[:-1] * peaks.max(), NEARBY * FRAMES, floor=3 * FLOOR)
    partials = partials_of(_against_nearby(features.pitches[1:] * peaks.max(), NEARBY, floor=10 * FLOOR))
    frames = mel.reshape(count, FRAMES, -1)
    means = frames.mean(axis=1)
    changes = np.abs(np.diff(mel, axis=0, prepend=mel[:1])).reshape(frames.shape).mean(axis=1)
    cues = (
        pooled(means, 32) / 2,
        2 * pooled(frames - means[:, None], 4),
        4 * pooled(changes, 8),
        4 * pooled(np.abs(np.diff(means, axis=1, prepend=means[:, :1])), 8),
        4 * partials.mean(axis=-1),
        2 * steadiness_of(partials),
    )
    return (
        cepstra(frames, CEPSTRA).copy(),
        np.hstack([cue.reshape(count, -1) for cue in cues]),
        10 * np.log10(np.square(rows).mean(axis=1) + np.float32(1e-10)),
        peaks,
    )


def _against_nearby(spectra: Singles, frames: int, *, floor: float) -> Singles:
    nearby = np.abs(uniform_filter1d(spectra.mean(axis=1), frames))[:, None] + np.float32(1e-7)
    return np.asarray(np.log(spectra / nearby + np.float32(floor)))
