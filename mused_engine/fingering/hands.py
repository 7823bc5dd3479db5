"""A MIDI file may keep one player's hands in two parts."""

from mused_engine.fingering.attacks import players_of
from mused_engine.score.model import Score


def other_hand_of(score: Score, part: int) -> int | None:
    """The part that is fingered together with this one, so that what is assessed is what was fingered."""
    if len(score.parts) < 2:
        return None
    for moments in players_of(score, "guzheng"):
        parts = {int(attack.places[0][0].partition(".")[0]) for moment in moments for attack in moment}
        if part in parts:
            return min(parts - {part}, default=None)
    return None
