"""Which hand plucks each guzheng tone, and which tones no hand can.

The left hand either presses or plucks, and a hand that plays a tremolo is taken until it ends. A tone goes to the hand
that it is written for if that is free and can reach it, else to the other. The right hand's tune is served first.
"""

from dataclasses import dataclass, field

from mused_engine.errors import InputError, Notice
from mused_engine.fingering.attacks import Attack, Moment
from mused_engine.fingering.result import Hand
from mused_engine.guzheng.instrument import OCTAVE_STRINGS, Place, Tuning
from mused_engine.score.model import Mark

PLUCKING_FINGERS = 4
_REACH_STRINGS = 7
"""From the thumb to the farthest finger: an octave and two strings."""
_MOST_PRESSED = 2
"""The left hand can press two strings, up to an octave apart."""
_ROLLED = {Mark.ARPEGGIO, Mark.SAOXIAN}
_SUSTAINED = {Mark.TREMOLO, Mark.LUNZHI}

Grip = dict[Place, list[Attack]]
"""What one hand plucks at one moment. Voices in unison share a place."""


@dataclass
class _Hands:
    pressing_until: int = 0
    taken_until: dict[Hand, int] = field(default_factory=lambda: {"right": 0, "left": 0})


def grips_of(moments: list[Moment], tuning: Tuning) -> dict[Hand, list[Grip]]:
    """Each hand's plucks in order. An attack that is in none has its `problem` set."""
    grips: dict[Hand, list[Grip]] = {"right": [], "left": []}
    hands = _Hands()
    for moment in moments:
        for hand, grip in _share(moment, tuning, hands).items():
            if grip:
                grips[hand].append(grip)
    return grips


def _share(moment: Moment, tuning: Tuning, hands: _Hands) -> dict[Hand, Grip]:
    grips: dict[Hand, Grip] = {"right": {}, "left": {}}
    pressed: list[int] = []
    onset = moment[0].onset
    is_free = {hand: until <= onset for hand, until in hands.taken_until.items()}
    for attack in sorted(moment, key=lambda attack: (attack.hand == "left", -attack.pitch)):
        try:
            place = tuning.place(attack.pitch, bar=attack.bar)
        except InputError as error:
            attack.problem = error.notice
            continue
        presses = bool(place.pressed) or Mark.SLIDE_DOWN in attack.marks or Mark.PRESS in attack.marks
        can_press = is_free["left"] and not grips["left"] and _can_press([*pressed, place.string])
        left_is_pressing = presses or bool(pressed) or hands.pressing_until > onset
        choices: tuple[Hand, ...] = ("right", "left") if attack.hand == "right" else ("left", "right")
        reaching = [hand for hand in choices if is_free[hand] and _can_pluck(grips[hand], place, attack)]
        able = [hand for hand in reaching if hand == "right" or not left_is_pressing]

        if unison := next((grip[place] for grip in grips.values() if place in grip), None):
            unison.append(attack)
        elif any(place.string == other.string for grip in grips.values() for other in grip):
            message = f"Bar {attack.bar} needs two notes at once from string {place.string}."
            attack.problem = Notice("string_needed_twice", message, {"bar": attack.bar, "string": place.string})
        elif (presses and not can_press) or (reaching and not able):
            message = f"In bar {attack.bar} the left hand is needed in two places at once to press a string."
            attack.problem = Notice("left_hand_busy", message, {"bar": attack.bar})
        elif not able:
            attack.problem = out_of_reach(attack.bar)
        else:
            grips[able[0]][place] = [attack]
            if presses:
                pressed.append(place.string)
            if place.pressed:
                hands.pressing_until = max(hands.pressing_until, attack.end)
            if _SUSTAINED.intersection(attack.marks):
                hands.taken_until[able[0]] = max(hands.taken_until[able[0]], attack.end)
    return grips


def out_of_reach(bar: int) -> Notice:
    return Notice("chord_out_of_reach", f"Bar {bar} has more notes at once than the hands can reach.", {"bar": bar})


def _can_press(strings: list[int]) -> bool:
    return len(strings) <= _MOST_PRESSED and max(strings) - min(strings) <= OCTAVE_STRINGS


def _can_pluck(grip: Grip, place: Place, attack: Attack) -> bool:
    reaches = all(abs(place.string - other.string) <= _REACH_STRINGS for other in grip)
    is_swept = Mark.SAOXIAN in attack.marks
    return (reaches or bool(_ROLLED.intersection(attack.marks))) and (is_swept or len(grip) < PLUCKING_FINGERS)
