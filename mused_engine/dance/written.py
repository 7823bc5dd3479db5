"""The rhythm and the melody that a score states, at the times of its sound."""

from collections import Counter

import numpy as np

from mused_engine.dance.barlines import downbeats_in
from mused_engine.dance.elements import Rhythm
from mused_engine.metres import Metre
from mused_engine.notes import MelodyNote
from mused_engine.score import model
from mused_engine.score.model import QUARTER, Score
from mused_engine.score.note_values import beat_ticks
from mused_engine.score.playing import perform
from mused_engine.score.sheet.bars import pickup_leads
from mused_engine.score.tune import melody_of


def melody_of_score(score: Score) -> tuple[MelodyNote, ...]:
    return tuple(
        MelodyNote(round(onset_s, 3), round(onset_s + duration_s, 3), round(pitch, 2))
        for onset_s, duration_s, pitch in melody_of(score).notes.tolist()
    )


def rhythm_of_score(score: Score) -> Rhythm | None:
    """With the metre and tempo that hold for longest. None where the music has no barlines."""
    if len(score.bars) == 1 and score.bars[0].duration > score.bars[0].metre.ticks:
        return None
    performance, leads = perform(score), pickup_leads(score.bars)
    beats: list[int] = []
    downbeats: list[int] = []
    ticks_in: Counter[model.Metre] = Counter()
    for position, onset, duration in performance.bars:
        metre, lead = score.bars[position - 1].metre, leads[position - 1]
        step = _step_ticks(metre)
        beats += range(onset + -lead % step, onset + duration, step)
        downbeats += [onset] if duration and not lead else []
        ticks_in[metre] += duration
    if _is_ruled_by_default(score):
        downbeats = downbeats_in(performance, beats, downbeats)
    beats_s = performance.seconds(beats)
    if len(beats) < 2:
        return Rhythm((), (), None, None, ())
    return Rhythm(
        tuple(beats_s.round(3).tolist()),
        tuple(performance.seconds(downbeats).round(3).tolist()),
        round(60 / float(np.median(np.diff(beats_s))), 1),
        _counted(ticks_in.most_common(1)[0][0]),
        (),
    )


def _is_ruled_by_default(score: Score) -> bool:
    """A pickup, a repeat or another metre shows that someone cared where the bars are."""
    common = model.Metre()
    return all(bar.metre == common and bar.duration == common.ticks and not bar.repeat_times for bar in score.bars)


def _step_ticks(metre: model.Metre) -> int:
    """A bar of three is stepped in three even where it is beamed as one. No step is shorter than a sixteenth."""
    return max(metre.ticks // 3 if metre.beats == 3 else beat_ticks(metre), QUARTER // 4)


def _counted(metre: model.Metre) -> Metre | None:
    """Nine and twelve are counted by their dotted beats. Five and seven have no name among a dancer's metres."""
    names: dict[int, Metre] = {2: 2, 3: 3, 4: 4, 6: 6, 8: 4, 9: 3, 12: 4}
    return names.get(metre.beats)
