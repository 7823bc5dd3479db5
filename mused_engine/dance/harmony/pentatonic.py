"""The gong tone and the mode of a tune."""

from collections.abc import Sequence
from pathlib import Path
from typing import get_args

import numpy as np
from scipy.ndimage import maximum_filter1d

from mused_engine.arrays import Floats, Singles
from mused_engine.dance.elements import Mode, Pentatonic
from mused_engine.frames import run_starts
from mused_engine.networks.running import Network, shipped
from mused_engine.notes import MelodyNote

WEIGHTS = Path(__file__).with_name("weights") / "pentatonic.safetensors"
GONG, PENTATONIC, MODE = 0, 1, slice(2, 7)
"""The network's outputs for each tone: whether it is gong and, if so, whether the tune is pentatonic, and its mode."""
LEAST_LOG_ODDS = -1.0
"""Lower gains hardly a folk tune in a thousand, and lets in several Western tunes in a hundred."""
FEWEST_NOTES = 6
LONGEST_NOTE_S = 4
PHRASE_NOTES = 9
"""The longest among this many is taken to end a phrase."""

MODES: dict[int, Mode] = dict(zip((0, 2, 4, 7, 9), get_args(Mode), strict=True))
"""By the semitones from gong up to the tonic."""


def tune_of(melody: Sequence[MelodyNote]) -> Floats:
    """A row of onset, offset and pitch for each note."""
    return np.array([(note.onset_s, note.offset_s, note.pitch) for note in melody], np.float64).reshape(-1, 3)


def by_rule(tune: Floats) -> Pentatonic | None:
    """The five most used tones are the scale, and gong is the lowest of three that lie a whole tone apart.

    The rule leaves the choice of tonic open: here it is the tone that sounds longest.
    """
    tones = np.rint(tune[:, 2]).astype(int) % 12
    counts = np.bincount(tones, minlength=12)
    scale = [tone for tone in np.argsort(-counts, kind="stable")[:5].tolist() if counts[tone]]
    gong = next((tone for tone in scale if (tone + 2) % 12 in scale and (tone + 4) % 12 in scale), None)
    if gong is None:
        return None
    lengths_s = np.bincount((tones - gong) % 12, tune[:, 1] - tune[:, 0], minlength=12)
    return Pentatonic(gong, MODES[max(MODES, key=lambda step: lengths_s[step])])


def by_network(tune: Floats, network: Network | None = None) -> Pentatonic | None:
    """None for a tune that is not pentatonic. One that passes through a sixth or a seventh tone still may be."""
    tune = without_repeats(tune)
    if len(tune) < FEWEST_NOTES:
        return None
    outputs = (network or shipped(WEIGHTS))(habits(tune))
    gong = int(outputs[:, GONG].argmax())
    if outputs[gong, PENTATONIC] < LEAST_LOG_ODDS:
        return None
    return Pentatonic(gong, list(MODES.values())[outputs[gong, MODE].argmax()])


def without_repeats(tune: Floats) -> Floats:
    """As pitch classes, with each run of one tone joined, since a recording seldom shows where it is struck again."""
    tones = np.rint(tune[:, 2]).astype(int) % 12
    firsts = run_starts(tones)
    return np.column_stack([tune[firsts, 0], np.maximum.reduceat(tune[:, 1], firsts), tones[firsts]])


def habits(tune: Floats) -> Singles:
    """A row for each tone as gong: how the tune uses the degrees above it, ends its phrases, and moves among them."""
    tones, count = tune[:, 2].astype(int), len(tune)
    spans_s = np.clip(np.diff(tune[:, 0], append=tune[-1, 1]), 0.01, LONGEST_NOTE_S)
    rests_s = np.clip(tune[1:, 0] - tune[:-1, 1], 0, 1)
    lengths = spans_s / np.median(spans_s)
    ends_phrase = lengths >= maximum_filter1d(lengths, PHRASE_NOTES)
    from_end = np.arange(count)[::-1]
    weightings = [
        np.ones(count),
        lengths,
        lengths**2,
        1 / np.maximum(lengths, 0.5),
        ends_phrase,
        np.append(rests_s, 0.1),
        from_end == 0,
        from_end == 1,
        from_end == count - 1,
        lengths * 0.8**from_end,
        lengths * from_end,
    ]
    uses = np.array([np.bincount(tones, weights, minlength=12) for weights in weightings])
    uses = np.vstack([np.sqrt(uses / uses.sum(axis=1, keepdims=True)), np.log1p(uses[0]) / 4, uses[0] > 0])
    moves = np.sqrt(np.bincount(12 * tones[:-1] + tones[1:], minlength=144).reshape(12, 12) * 4 / count)
    above = (np.arange(12)[:, None] + np.arange(12)) % 12
    parts = uses[:, above].swapaxes(0, 1), moves[above[:, :, None], above[:, None, :]]
    return np.concatenate(parts, axis=1, dtype=np.float32).reshape(12, -1)
