"""When the elements of a track are only guesses."""

from mused_engine.audio.features import Features
from mused_engine.dance.elements import Harmony, Rhythm
from mused_engine.errors import Notice

SHORTEST_S = 5
"""About two bars, the least in which a metre can show."""


def doubt_about(features: Features, rhythm: Rhythm, harmony: Harmony, *, written: bool) -> Notice | None:
    if features.audio.duration_s < SHORTEST_S:
        message = f"This is shorter than {SHORTEST_S} seconds, too short to be sure of its tempo, metre and key."
        return Notice("track_too_short", message, {"seconds": SHORTEST_S})
    if not written and rhythm.tempo_bpm is None and harmony.key is None:
        return Notice("track_not_music", "This does not sound like music, so these are only guesses.")
    return None
