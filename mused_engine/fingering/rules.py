"""The guzheng strokes that a beginner's course teaches, as a model of a chain."""

import numpy as np

from mused_engine.arrays import Floats, Ints
from mused_engine.fingering.chain import Chain, shifted
from mused_engine.fingering.strokes import EIGHTH, GOU, LABEL_COUNT, MO, PI, QUICK, TUO, WHOLE_HAND, observed

VERSION = "1"

_FRAME_STRINGS = 4
"""A leap of this many strings is played in the octave frame, with the middle finger below and the thumb above."""
_BASS_REGISTERS = 2
"""The lowest six strings."""
SECOND_CHOICE_SHARE = 0.3
"""How often an editor is taken to choose the other stroke, where the rules allow two."""
_TAUGHT_WEIGHT = 4.0
_SECOND_WEIGHT = _TAUGHT_WEIGHT + np.log(SECOND_CHOICE_SHARE / (1 - SECOND_CHOICE_SHARE))
_FALLBACK_WEIGHTS = {TUO: 1.0, MO: 0.5, GOU: 0.0, PI: -0.5}
_RARE_WEIGHT = -4.0


def rules(chain: Chain) -> Floats:
    """The taught stroke wins unless a mask or a mark beside it stands in the way."""
    weights = np.full((len(chain), LABEL_COUNT, LABEL_COUNT), _RARE_WEIGHT)
    for label, weight in _FALLBACK_WEIGHTS.items():
        weights[:, :, label] = weight
    steps, taught = np.arange(len(chain)), _taught_strokes(chain)
    weights[steps, :, second_choices(chain, taught)] = _SECOND_WEIGHT
    weights[steps, :, taught] = _TAUGHT_WEIGHT
    weights[:, np.arange(LABEL_COUNT) != TUO, PI] = _RARE_WEIGHT  # 劈 is the thumb's way back from 托.
    return weights


def second_choices(chain: Chain, strokes: Ints) -> Ints:
    """抹 and 托 swapped where either is good playing: within a rising run, and at a dip off the beat."""
    rises, strengths, _, whole_hand = observed(chain)
    onward = shifted(rises, 1)
    goes_up = (onward > 0) & (onward < _FRAME_STRINGS) & (shifted(whole_hand, -1, 1) == 0)
    in_run = (rises > 0) & (rises < _FRAME_STRINGS)
    unled_dip = (rises < 0) & (strokes == TUO) & (strengths >= shifted(strengths, 1))
    is_open = goes_up & (in_run | unled_dip)
    return np.select([is_open & (strokes == TUO), is_open & (strokes == MO)], [MO, TUO], strokes)


def _taught_strokes(chain: Chain) -> Ints:
    rises, strengths, lengths, whole_hand = observed(chain)
    onward = np.where(shifted(whole_hand, 1, 1), 0, shifted(rises, 1))
    after_single = shifted(whole_hand, -1, 1) == 0
    leads = strengths < shifted(strengths, 1)
    steps_up = (onward > 0) & (onward < _FRAME_STRINGS)

    low_in_frame = (onward >= _FRAME_STRINGS) | ((rises <= -_FRAME_STRINGS) & after_single)
    in_bass = chain.features[:, 0] < _BASS_REGISTERS
    climbs_in_bass = (in_bass & steps_up) | (in_bass & (rises > 0) & (rises < _FRAME_STRINGS) & after_single)
    # In 勾托抹托, and wherever the tune dips and comes back, the index takes the dip.
    dips = (rises < 0) & (onward == -rises) & (onward > 0) & (lengths == QUICK)
    leads_into_chord = (shifted(whole_hand, 2) == 1) & (rises > 0) & (lengths == EIGHTH)
    opens_pair = steps_up & ((leads & ~leads_into_chord) | dips)
    strokes = np.select([whole_hand == 1, low_in_frame | climbs_in_bass, opens_pair], [WHOLE_HAND, GOU, MO], TUO)

    for step in np.flatnonzero((rises == 0) & after_single & (shifted(lengths, -1) == QUICK) & (whole_hand == 0)):
        if strokes[step - 1] == TUO and (strokes[step] == TUO or not leads[step]):
            strokes[step] = PI
    return strokes
