"""The likeliest run of chords, and the names of chords and keys."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from mused_engine.audio.features import PITCH_FRAME_S
from mused_engine.audio.spectra import Ints, Singles
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.score.spelling import key_name

QUALITIES = {"maj": (0, 4, 7), "min": (0, 3, 7), "dim": (0, 3, 6)}
NO_CHORD = 12 * len(QUALITIES)
"""Any other chord is numbered 12 * quality + root. A key is numbered in the same way, as its tonic chord."""

CHANGE_COST, ON_BEAT_COST, ON_DOWNBEAT_COST = 6.0, 3.0, 2.0
"""In nats. Chords change on beats, but the beats that were found may be wrong."""
TEXTURE_FRAMES = 300
ALONE_VOTE, ACCOMPANIED_VOTE = 3.0, 5.0
"""In nats a frame, for and against no chord."""


def chords_in(log_odds: Singles, rhythm: Rhythm, *, duration_s: float, fifths: int) -> tuple[Span, ...]:
    """From a row of `log_odds` for each frame. The roots are spelled for a key signature of `fifths`."""
    costs = np.full(len(log_odds), CHANGE_COST)
    starts_s = (np.arange(len(log_odds)) - 0.5) * PITCH_FRAME_S
    for times_s, cost in ((rhythm.beats_s, ON_BEAT_COST), (rhythm.downbeats_s, ON_DOWNBEAT_COST)):
        beats_s = np.array([time_s for time_s in times_s if 0 < time_s <= (len(costs) - 1) * PITCH_FRAME_S])
        frames = np.minimum(np.ceil(beats_s / PITCH_FRAME_S).astype(int), len(costs) - 1)
        costs[frames], starts_s[frames] = cost, beats_s
    path = steadiest(_by_texture(log_odds), costs)
    firsts = run_starts(path)
    edges_s = [0.0, *starts_s[firsts[1:]].round(3).tolist(), duration_s]
    names = (chord_name(chord, fifths) for chord in path[firsts].tolist())
    return tuple(map(Span, edges_s, edges_s[1:], names))


def _by_texture(log_odds: Singles) -> Singles:
    """A thin bar among chords keeps its chord, and an arpeggio in a lone tune gets none."""
    accompanied = uniform_filter1d((log_odds.argmax(axis=1) != NO_CHORD).astype(np.float32), TEXTURE_FRAMES)
    votes = np.interp(accompanied, (0.3, 0.7), (ALONE_VOTE, -ACCOMPANIED_VOTE))
    return np.column_stack([log_odds[:, :NO_CHORD], log_odds[:, NO_CHORD] + votes])


def steadiest(log_odds: Singles, change_costs: np.ndarray) -> Ints:
    """Viterbi's path, where every change of state into a frame costs the same."""
    totals = log_odds.astype(np.float64)
    for before, now, cost in zip(totals, totals[1:], change_costs[1:], strict=False):
        now += np.maximum(before, before.max() - cost)
    path = totals.argmax(axis=1)
    for frame in range(len(path) - 1, 0, -1):
        before = totals[frame - 1]
        if before[path[frame]] >= before[path[frame - 1]] - change_costs[frame]:
            path[frame - 1] = path[frame]
    return np.asarray(path)


def run_starts(path: Ints) -> Ints:
    return np.flatnonzero(np.diff(path, prepend=-1))


def chord_name(chord: int, fifths: int) -> str:
    if chord == NO_CHORD:
        return "N"
    quality, root = divmod(chord, 12)
    # Within Gb to A#, a root is spelled from the key's flat second to its sharp fourth.
    flattest = min(max(fifths - 5, -6), -1)
    return f"{key_name((7 * root - flattest) % 12 + flattest)}:{list(QUALITIES)[quality]}"


def pitch_class(name: str) -> int:
    """Of a chord or a key, such as `Bb:min7` or `F#m`."""
    return ("C D EF G A B".index(name[0]) + name[1:2].count("#") - name[1:2].count("b")) % 12


def signature_of(key: int) -> int:
    """Sharps, or flats when negative: the fewest that give this key."""
    minor, tonic = divmod(key, 12)
    return (7 * (tonic + 3 * minor) + 5 + minor) % 12 - 5 - minor


def name_of_key(key: int) -> str:
    minor = key >= 12
    return f"{key_name(signature_of(key), minor=minor)} {'minor' if minor else 'major'}"
