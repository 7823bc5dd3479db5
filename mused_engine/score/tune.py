"""Finding the tune among its accompaniment."""

import numpy as np

from mused_engine.score.melody import BAR, Melody
from mused_engine.score.model import Score
from mused_engine.score.playing import perform
from mused_engine.score.top_line import top_line


def melody_of(score: Score) -> Melody:
    """What a listener would hum, with its bars. It has no notes if the score has no pitched ones."""
    performance = perform(score)
    notes = next((part for part in performance.parts if part), ())
    onsets_s = performance.seconds([note.onset for note in notes])
    ends_s = performance.seconds([note.onset + note.duration for note in notes])
    bars = np.empty(len(performance.bars), BAR)
    bars["onset_s"] = performance.seconds([bar.onset for bar in performance.bars])
    bars["position"] = [bar.position for bar in performance.bars]
    return Melody(top_line(onsets_s, ends_s - onsets_s, np.array([note.pitch for note in notes], float)), bars)
