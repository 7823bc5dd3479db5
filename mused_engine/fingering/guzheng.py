"""Guzheng fingering: a model chooses the strokes of single notes, and a chord's follow from its shape."""

from dataclasses import dataclass
from itertools import combinations

import numpy as np

from mused_engine.arrays import Floats, Ints
from mused_engine.fingering.attacks import Moment
from mused_engine.fingering.chain import Chain
from mused_engine.fingering.reach import PLUCKING_FINGERS, Grip, grips_of
from mused_engine.fingering.result import FINGER_OF, PINCHES, FingeredTone, Hand
from mused_engine.fingering.strokes import LABEL_COUNT, LABELS, WHOLE_HAND, Plucks, chain_of, length_classes
from mused_engine.guzheng.instrument import STRINGS, Tuning
from mused_engine.score.model import Mark

_GESTURES = {Mark.TREMOLO: 1, Mark.LUNZHI: 4, Mark.SAOXIAN: 3}
"""Signs that stand for a stroke, with the finger that leads."""
_GLISSANDO_STROKES = {Mark.GLISSANDO_UP: (Mark.MO, Mark.GOU), Mark.GLISSANDO_DOWN: (Mark.TUO,)}
_PLAIN_STROKES = {1: Mark.TUO, 2: Mark.MO, 3: Mark.GOU, 4: Mark.DA}
_XIAOCUO_STRINGS = 3
"""Two strings up to this far apart are pinched with the index, and farther ones with the middle finger."""


@dataclass(frozen=True, eq=False)
class GuzhengHand:
    hand: Hand
    grips: list[Grip]
    chain: Chain

    def assign(self, labels: Ints, probabilities: Floats) -> None:
        for grip, label, probability in zip(self.grips, labels.tolist(), probabilities.tolist(), strict=True):
            if label == WHOLE_HAND:
                chosen = _whole_hand(grip)
            else:
                stroke = LABELS[label]
                chosen = [(FINGER_OF[stroke], Mark.LIAN if Mark.LIAN in _marks(grip) else stroke)]
            for place, (finger, stroke) in zip(sorted(grip, reverse=True), chosen, strict=True):
                for attack in grip[place]:
                    attack.fingered = FingeredTone(attack.pitch, self.hand, finger, place.string, place.pressed, stroke)
                    attack.probability = probability


def guzheng_hands(moments: list[Moment], tuning: Tuning) -> list[GuzhengHand]:
    return [GuzhengHand(hand, grips, _chain(grips)) for hand, grips in grips_of(moments, tuning).items() if grips]


def _marks(grip: Grip) -> list[Mark]:
    return list(dict.fromkeys(mark for attacks in grip.values() for attack in attacks for mark in attack.marks))


def _written_fingers(grip: Grip) -> list[int | None]:
    """From low to high. The little finger never plucks, so a 5 is some other instrument's."""
    return [
        next((attack.finger for attack in grip[place] if attack.finger in _PLAIN_STROKES), None)
        for place in sorted(grip, reverse=True)
    ]


def _chain(grips: list[Grip]) -> Chain:
    tops = [grip[min(grip)][0] for grip in grips]
    marks = [_marks(grip) for grip in grips]
    whole_hand = [len(grip) > 1 or _is_gesture(signs) for grip, signs in zip(grips, marks, strict=True)]
    chain = chain_of(
        Plucks(
            heights=np.array([STRINGS - min(grip).string for grip in grips]),
            strengths=np.array([attack.strength for attack in tops]),
            lengths=length_classes(np.diff([attack.onset for attack in tops], append=tops[-1].end)),
            whole_hand=np.array(whole_hand, np.int64),
        )
    )
    for step, (grip, signs) in enumerate(zip(grips, marks, strict=True)):
        if whole_hand[step] or not (signs or tops[step].finger):
            continue
        (finger,) = _written_fingers(grip)
        written = [mark for mark in signs if mark in FINGER_OF] or [s for s in LABELS if FINGER_OF[s] == finger]
        gliding = [stroke for mark in signs for stroke in _GLISSANDO_STROKES.get(mark, ())]
        if strokes := written or gliding:
            chain.given[step] = [*(stroke in strokes for stroke in LABELS), False]
        elif Mark.LIAN in signs and step and not whole_hand[step - 1]:
            chain.forbidden[step] = ~np.eye(LABEL_COUNT, dtype=bool)
        if gliding:  # The hand travels along the strings, so it may arrive and leave with any finger.
            chain.forbidden[step : step + 2, :, :WHOLE_HAND] &= chain.forbidden[step : step + 2, -1:, :WHOLE_HAND]
    return chain


def _is_gesture(marks: list[Mark]) -> bool:
    """A pinch can stand on one tone when the other is tied, or is written in another voice."""
    return any(mark in _GESTURES or mark in PINCHES for mark in marks) and not any(mark in FINGER_OF for mark in marks)


def _whole_hand(grip: Grip) -> list[tuple[int, Mark]]:
    """The finger and stroke for each string, from low to high."""
    marks, size = _marks(grip), len(grip)
    written = sorted((mark for mark in marks if mark in FINGER_OF), key=lambda stroke: -FINGER_OF[stroke])
    own = [[mark for mark in grip[place][0].marks if mark in FINGER_OF] for place in sorted(grip, reverse=True)]
    if len(written) == size and any(len(strokes) > 1 for strokes in own):
        own = [[stroke] for stroke in written]
    gesture = next((mark for mark in marks if mark in _GESTURES), None)
    if gesture and (size == 1 or gesture == Mark.SAOXIAN):
        return [(finger or _GESTURES[gesture], gesture) for finger in _written_fingers(grip)]

    pinch = next((mark for mark in marks if mark in PINCHES), None)
    if size <= 2:
        is_close = max(grip).string - min(grip).string <= _XIAOCUO_STRINGS
        usual = list(PINCHES[pinch or (Mark.XIAOCUO if is_close else Mark.DACUO)][-size:])
    else:
        usual = [min(finger, PLUCKING_FINGERS) for finger in range(size, 0, -1)]
    fixed = [FINGER_OF[s[0]] if s else finger for s, finger in zip(own, _written_fingers(grip), strict=True)]
    fingers = _around(fixed, usual)
    if not written and (sign := next((mark for mark, pair in PINCHES.items() if list(pair) == fingers), pinch)):
        return [(finger, sign) for finger in fingers]
    return [(f, strokes[0] if strokes else _PLAIN_STROKES[f]) for f, strokes in zip(fingers, own, strict=True)]


def _around(fixed: list[int | None], usual: list[int]) -> list[int]:
    """The usual fingers, or the nearest in order that keep those which are written."""
    if not any(fixed):
        return usual

    def cost(fingers: tuple[int, ...]) -> tuple[int, int]:
        broken = sum(kept not in (None, finger) for kept, finger in zip(fixed, fingers, strict=True))
        return broken, sum(abs(finger - plain) for finger, plain in zip(fingers, usual, strict=True))

    nearest = min(combinations(range(PLUCKING_FINGERS, 0, -1), len(usual)), key=cost, default=usual)
    return [kept or finger for kept, finger in zip(fixed, nearest, strict=True)]
