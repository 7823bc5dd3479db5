"""The likeliest run of chords."""

import numpy as np
from scipy.ndimage import uniform_filter1d

from mused_engine.arrays import Singles
from mused_engine.audio.features import PITCH_FRAME_S
from mused_engine.dance.elements import Rhythm, Span
from mused_engine.dance.harmony.names import NO_CHORD, chord_name
from mused_engine.frames import run_starts, steadiest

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
