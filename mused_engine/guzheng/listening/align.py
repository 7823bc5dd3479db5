"""Which onset each written chord fell on. A beam search, in which every path keeps its own idea of the tempo."""

from dataclasses import dataclass

import numba
import numpy as np

from mused_engine.arrays import Bools, Floats, Ints, Singles
from mused_engine.guzheng.listening.plucks import SAME_STROKE_S, Plucks, columns_of

MATCH = 2.5
"""The reward for a chord that is all there. The costs are on this scale."""
SKIP, EXTRA, LATE_START, JUMP = 0.9, 0.7, 2.0, 5.5
MOST_SKIPPED, FARTHEST_JUMP, MOST_OPENINGS = 4, 48, 400
OFF_BEAT, MOST_OFF_BEAT = 2.5, 2.2
"""The weight of a gap's squared log error, and its limit, which is what a pause costs."""
SLACK_S = 0.08
"""Added to every gap, since short ones are not kept in proportion."""
RESTRUCK_S, RESTRUCK_WEIGHT = (SAME_STROKE_S, 0.15), 0.25
ATTACK_WEIGHT = 0.1
"""Between two onsets with the right pitch, the harder one is the note."""
JUMP_AFTER_S = 0.3
"""Nobody goes to another place in the piece without a breath."""
BEAM, MOST_PATHS = 25.0, 96
SCORE, TIME, STRETCH, TRUST, NODE = range(5)


@dataclass(frozen=True, eq=False)
class Alignment:
    """The chords that were found, in written order. Where the player went back, the later try counts."""

    chords: Ints
    onsets: Ints
    resumed: Bools  # it does not follow on from the chord before
    abandoned: Ints  # the onsets of earlier tries
    returns: Ints  # the chords to which the player went back


def align(plucks: Plucks, pitches: Floats, chord_of: Ints, chords_s: Floats, openings: Ints) -> Alignment:
    """`chord_of` gives each pitch's chord. A take may begin at any of the `openings`, and end anywhere."""
    order = np.argsort(chord_of, kind="stable")
    bounds = np.searchsorted(chord_of[order], np.arange(len(chords_s) + 1))
    # A slide down begins up to three semitones above its note.
    above = np.pad(plucks.chances, ((0, 0), (0, 3)))
    chances = np.maximum(plucks.chances, np.float32(0.15) * np.maximum(above[:, 2:-1], above[:, 3:]))
    # The later strokes of a tremolo are weak evidence of a new note, and no great fault as extra ones.
    again = (plucks.chances[1:] * plucks.chances[:-1]).max(axis=1) * (
        np.digitize(np.diff(plucks.times_s), RESTRUCK_S) == 1
    )
    weights = np.append(1, 1 - (1 - RESTRUCK_WEIGHT) * np.sqrt(again))
    weights *= 1 - ATTACK_WEIGHT * (1 - plucks.attacks / (plucks.attacks.max() + 1e-9))
    path = _search(
        plucks.times_s, weights, chances, columns_of(pitches[order]), bounds, chords_s, openings[:MOST_OPENINGS]
    )
    chords, onsets = path.T
    steps = np.diff(chords, prepend=-MOST_SKIPPED - 2)
    last_try = chords < np.append(np.minimum.accumulate(chords[::-1])[::-1][1:], len(chords_s))
    resumed = (steps < 1) | (steps > MOST_SKIPPED + 1)
    return Alignment(chords[last_try], onsets[last_try], resumed[last_try], onsets[~last_try], chords[steps < 1])


@numba.njit(cache=True)
def _search(
    times_s: Floats, weights: Floats, chances: Singles, columns: Ints, bounds: Ints, chords_s: Floats, openings: Ints
) -> Ints:
    """The best path, as rows of chord and onset. `paths` holds the best path so far that ends on each chord."""
    count = len(chords_s)
    paths, offers = np.full((count, 5), -np.inf), np.full((count, 5), -np.inf)
    nodes, used = np.empty((len(times_s) * MOST_PATHS, 3), np.int32), 0
    live, unstarted = np.empty(0, np.int64), 0.0
    for onset, now_s in enumerate(times_s):
        low, high = count, 0
        for chord in openings:
            if not len(live) or unstarted > paths[live[0], SCORE] - BEAM:
                _offer(offers[chord], unstarted - LATE_START * (chord > 0), now_s, 1.0, 0.0, -1.0)
                low, high = min(low, chord), max(high, chord + 1)
        for rank in range(len(live)):
            last = int(live[rank])
            path, reach = paths[last], FARTHEST_JUMP if rank == 0 and now_s - times_s[onset - 1] > JUMP_AFTER_S else 0
            first, stop = max(last + 1 - reach, 0), min(last + MOST_SKIPPED + 2 + reach, count)
            low, high = min(low, first, last), max(high, stop)
            for chord in range(first, stop):
                if 0 < chord - last <= MOST_SKIPPED + 1:
                    _advance(offers[chord], path, now_s, chords_s[chord] - chords_s[last], chord - last - 1)
                else:
                    _offer(offers[chord], path[SCORE] - JUMP, now_s, path[STRETCH], path[TRUST], path[NODE])

        plucked = chances[onset].max()
        unstarted -= EXTRA * plucked * weights[onset]
        for chord in range(low, high):
            paths[chord, SCORE] -= EXTRA * plucked * weights[onset]
            if offers[chord, SCORE] > -np.inf:
                heard = np.sqrt(chances[onset][columns[bounds[chord] : bounds[chord + 1]]])
                offers[chord, SCORE] += MATCH * weights[onset] * (heard.mean() + heard.max()) / 2 - SKIP * (1 - plucked)
                if offers[chord, SCORE] > paths[chord, SCORE]:
                    paths[chord] = offers[chord]
                offers[chord, SCORE] = -np.inf
        ranked = low + np.flatnonzero(paths[low:high, SCORE] > paths[low:high, SCORE].max() - BEAM)
        live = ranked[np.argsort(-paths[:, SCORE][ranked])][:MOST_PATHS]
        kept = paths[live]
        paths[low:high, SCORE] = -np.inf
        paths[live] = kept
        for chord in live:
            if paths[chord, TIME] == now_s:
                nodes[used, 0], nodes[used, 1], nodes[used, 2] = chord, onset, int(paths[chord, NODE])
                paths[chord, NODE] = used
                used += 1

    trail, node = [], int(paths[live[0], NODE])
    while node >= 0:
        trail.append(node)
        node = nodes[node, 2]
    return nodes[np.array(trail)[::-1], :2].astype(np.int64)


@numba.njit(cache=True)
def _advance(offer: Floats, path: Floats, now_s: float, written_s: float, skipped: int) -> None:
    """A path trusts its tempo more with each note, and lets no single gap move it far."""
    error = np.log((now_s - path[TIME] + SLACK_S) / (path[STRETCH] * written_s + SLACK_S))
    trust = path[TRUST]
    cost = min(OFF_BEAT * (0.15 + trust) * error**2, MOST_OFF_BEAT) + SKIP * skipped
    limit = 1.2 - 0.8 * trust
    stretch = path[STRETCH] * np.exp((0.9 - 0.7 * trust) * min(max(error, -limit), limit))
    _offer(offer, path[SCORE] - cost, now_s, stretch, trust + (1 - trust) / 3, path[NODE])


@numba.njit(cache=True)
def _offer(offer: Floats, score: float, now_s: float, stretch: float, trust: float, node: float) -> None:
    if score > offer[SCORE]:
        offer[SCORE], offer[TIME], offer[STRETCH], offer[TRUST], offer[NODE] = score, now_s, stretch, trust, node
