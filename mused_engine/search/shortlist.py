"""Which passages of a large library are worth aligning with a hum."""

import numpy as np
from numpy.typing import NDArray

from mused_engine.audio.pitch import FRAME_S
from mused_engine.search.hum import Hum, Ints
from mused_engine.search.index import MelodyIndex
from mused_engine.search.windows import WINDOW_NOTES, windows_at

# Aligning this many notes takes about as long as tracking the hum's pitch. A smaller library is aligned whole.
ALIGNED_NOTES = 200_000
# The hum is looked up at each of these lengths of its mean note, from as many of its cuts as this.
NOTE_FRAMES = np.geomspace(0.18, 1.0, 12) / FRAME_S
MOST_STARTS = 40
NEIGHBOURS = 100
# Hits that place the middle of the hum within this many notes, at this many neighbouring tempi, support each other.
PLACE_NOTES, PLACE_TEMPI = 6, 3
# A passage reaches this much further than its tempo says, since rhythm is uneven.
MARGIN = 1.3


def shortlist(index: MelodyIndex, hum: Hum, allowed: NDArray[np.bool_]) -> Ints:
    """The rows of the index to align, in order: all allowed ones, or the passages that most resemble the hum."""
    if np.count_nonzero(allowed) <= ALIGNED_NOTES:
        return np.flatnonzero(allowed)
    middles, tempi = _places(index, hum, allowed)
    radii = (MARGIN * len(hum.pitch) / 2 / NOTE_FRAMES[tempi]).astype(int) + PLACE_NOTES
    chosen, room = np.zeros_like(allowed), ALIGNED_NOTES
    for middle, radius in zip(middles.tolist(), radii.tolist(), strict=True):
        passage = chosen[max(middle - radius, 0) : max(middle + radius, 0)]
        room -= len(passage) - int(np.count_nonzero(passage))
        passage[:] = True
        if room <= 0:
            break
    return np.flatnonzero(chosen & allowed)


def _places(index: MelodyIndex, hum: Hum, allowed: NDArray[np.bool_]) -> tuple[Ints, Ints]:
    """Rows at which the middle of the hum may lie, and at which of the tempi; the best supported first."""
    frames = len(hum.pitch)
    cuts = hum.cuts[:-1]
    if len(cuts) > MOST_STARTS:
        cuts = np.sort(cuts[np.argsort(-hum.dips_db[:-1], kind="stable")[:MOST_STARTS]])
    widths = NOTE_FRAMES * WINDOW_NOTES
    # A short hum still gets its first window at every tempo.
    cut, tempo = np.nonzero(cuts[:, None] <= np.maximum(frames - widths, cuts[0]))
    windows = windows_at(hum.pitch, np.ones(frames), cuts[cut].astype(float), widths[tempo])
    _, rows = index.nearest(windows, NEIGHBOURS, allowed)

    middles = rows + ((frames / 2 - cuts[cut]) / NOTE_FRAMES[tempo]).astype(int)[:, None]
    votes = np.broadcast_to(1 / np.sqrt(np.arange(NEIGHBOURS) + 10), rows.shape)
    ballots = middles // PLACE_NOTES * len(NOTE_FRAMES) + tempo[:, None] // PLACE_TEMPI * PLACE_TEMPI
    places, place = np.unique(ballots[rows >= 0], return_inverse=True)
    bins, tempi = np.divmod(places[np.argsort(-np.bincount(place, votes[rows >= 0]), kind="stable")], len(NOTE_FRAMES))
    return bins * PLACE_NOTES + PLACE_NOTES // 2, tempi + PLACE_TEMPI // 2
