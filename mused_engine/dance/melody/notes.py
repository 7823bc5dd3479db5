"""From the chances of pitches to notes: the level steps that are right for longest, less a cost for each."""

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.features import Features
from mused_engine.audio.spectra import padded
from mused_engine.dance.melody.salience import FRAME_S, PITCHES, STEPS, salience_of, spectrogram
from mused_engine.notes import MelodyNote

CANDIDATES = np.arange(PITCHES[0], PITCHES[-1], 0.1)
"""A note may have any of these pitches: few singers and no erhu keep to the tempered ones."""
NOTE_COST = 1.0
"""In frames: a note must be right for this much longer than its neighbours would be in its place."""
ONSET_REWARD = 2.0
"""So that a clear attack starts a note even on the same pitch."""
REST_WEIGHT = 0.25
"""A rest earns this share of the chance that there is no melody. A lost note harms a search more than a stray one."""
EDGE_SEMITONES = 1 / STEPS
"""A note is right within a quarter tone, and stops being so over this much."""
SHORTEST_FRAMES = 2


def melody_of_mix(features: Features) -> tuple[MelodyNote, ...]:
    """One note at a time, in order."""
    return tuple(notes_of(*salience_of(spectrogram(padded(features.audio.samples)))))


def notes_of(chances: Singles, onsets: Singles) -> list[MelodyNote]:
    distances = np.abs(PITCHES[:, None] - CANDIDATES)
    worth = np.clip((0.5 - distances) / EDGE_SEMITONES + 0.5, 0, 1)
    rests = REST_WEIGHT * (1 - chances.sum(axis=1))
    peaks = onsets * (onsets >= np.roll(onsets, 1)) * (onsets > np.roll(onsets, -1))
    steps = _best_steps(chances, worth.astype(np.float32), rests, NOTE_COST - ONSET_REWARD * peaks)
    return [
        MelodyNote(_seconds(start), _seconds(end), round(float(CANDIDATES[candidate]), 2))
        for start, end, candidate in steps
        if end - start >= SHORTEST_FRAMES
    ]


def _seconds(frame: int) -> float:
    """Where a frame begins."""
    return round(max(frame - 0.5, 0) * FRAME_S, 3)


def _best_steps(chances: Singles, worth: Singles, rests: Singles, costs: Singles) -> list[tuple[int, int, int]]:
    """Each note's first frame, end and candidate. Totals are kept relative to the best so far."""
    totals, starts = np.full(len(CANDIDATES), -np.inf, np.float32), np.zeros(len(CANDIDATES), np.int64)
    endings: list[tuple[int, int] | None] = []  # the note that best ends with each frame, unless a rest does
    for frame, (rest, cost) in enumerate(zip(rests.tolist(), costs.tolist(), strict=True)):
        starts[totals < -cost] = frame
        np.maximum(totals, -cost, out=totals)
        totals += chances[frame] @ worth
        best = int(totals.argmax())
        endings.append((int(starts[best]), best) if totals[best] > rest else None)
        totals -= max(totals[best], rest)
    steps, end = [], len(endings)
    while end:
        if ending := endings[end - 1]:
            steps.append((ending[0], end, ending[1]))
        end = ending[0] if ending else end - 1
    return steps[::-1]
