"""When a take begins, and the octave that it is in, are no part of its score."""

import pytest

from mused_engine.singing.assess import assess_singing
from mused_engine.singing.synthetic import sing
from tests.engine.singing.takes import joined, tune

FAULTS = {"wrong": {2: -1.5, 8: 2}, "skip": [5], "drift_cents": -50, "seed": 3}


@pytest.mark.parametrize(("delay_s", "semitones"), [(0.013, 0), (0.5, 0), (2, 0), (0, -12), (0, 12), (1.007, -12)])
def test_the_same_take_scores_the_same_later_or_an_octave_away(delay_s, semitones):
    passage = tune(bars=(1, 5))
    plain = assess_singing(sing(passage, **FAULTS), passage).score
    moved = assess_singing(joined(delay_s, sing(passage, semitones=semitones, **FAULTS)), passage).score
    assert 40 < plain < 90
    assert moved == pytest.approx(plain, abs=2 if semitones else 0.2)
