"""Viterbi search through note models under a 4-gram model, keeping only the best paths at each frame.

A path's place is its last three notes and a state: one of its last note's, or of the silence after that note.
"""

import numba
import numpy as np

from mused_engine.arrays import Ints, Singles

STATES = 3
PATHS, BEAM_NATS = 96, 16.0
"""At most so many paths go on, and none that is so far behind the best."""


@numba.njit(cache=True)
def best_path(fits: Singles, stays: Singles, leaves: Singles, entries: Singles) -> Ints:
    """For each frame, `model * STATES + state`. The last model is that of silence.

    All are logs: `fits` by frame, model and state, `stays` and `leaves` by model and state, `entries` by 3 intervals.
    """
    frames, notes, widest = len(fits), fits.shape[1] - 1, len(entries) // 2
    kept, came_from = np.zeros((frames, PATHS), np.int32), np.zeros((frames, PATHS), np.uint8)
    offers, sources = np.full(notes**3 * 2 * STATES, -np.inf), np.zeros(notes**3 * 2 * STATES, np.uint8)
    offered = np.empty(PATHS * (notes + 2), np.int64)
    # The recording begins as if after a silence, on any note.
    places = (np.arange(notes) * (notes**2 + notes + 1) + 1) * 2 * STATES - 1
    scores = np.zeros(notes)
    for frame in range(frames):
        count, best = 0, -np.inf
        for path, place in enumerate(places):
            history, step = divmod(place, 2 * STATES)
            first, second, last = history // notes**2, history // notes % notes, history % notes
            model, state = last if step < STATES else notes, step % STATES
            after = entries[_step(second - first, widest), _step(last - second, widest)]
            # The moves are to stay, to go on to the next state, and from a last state to begin each note.
            for move in range(-2, notes if state == STATES - 1 else 0):
                if move == -2:
                    target, score = place, stays[model, state] + fits[frame, model, state]
                elif move >= 0:
                    target = (history % notes**2 * notes + move) * 2 * STATES
                    score = leaves[model, state] + after[_step(move - last, widest)] + fits[frame, move, 0]
                elif step < 2 * STATES - 1:
                    target = place + 1
                    score = (
                        leaves[model, state] + fits[frame, last if step < STATES - 1 else notes, (step + 1) % STATES]
                    )
                else:
                    continue
                total = scores[path] + score
                if total > max(best - BEAM_NATS, offers[target]):
                    if offers[target] == -np.inf:
                        offered[count], count = target, count + 1
                    offers[target], sources[target], best = total, path, max(best, total)
        places = offered[:count][offers[offered[:count]] > best - BEAM_NATS]
        if len(places) > PATHS:
            places = places[np.argpartition(-offers[places], PATHS)[:PATHS]]
        scores = offers[places]
        kept[frame, : len(places)], came_from[frame, : len(places)] = places, sources[places]
        offers[offered[:count]] = -np.inf
    return _traced(kept, came_from, scores.argmax(), notes)


@numba.njit(cache=True)
def _step(interval: int, widest: int) -> int:
    return min(max(interval, -widest), widest) + widest


@numba.njit(cache=True)
def _traced(kept: np.ndarray, came_from: np.ndarray, path: np.intp, notes: int) -> Ints:
    states = np.empty(len(kept), np.int64)
    for frame in range(len(kept) - 1, -1, -1):
        history, step = divmod(kept[frame, path], 2 * STATES)
        states[frame] = (history % notes if step < STATES else notes) * STATES + step % STATES
        path = came_from[frame, path]
    return states
