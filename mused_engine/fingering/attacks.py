"""A score as its players meet it: moment by moment, the tones that are struck, and the hand each is written for."""

from bisect import bisect_right
from collections import defaultdict
from dataclasses import dataclass

from mused_engine.errors import Notice
from mused_engine.fingering.result import FingeredTone, Hand, Instrument
from mused_engine.score.model import QUARTER, Bar, Mark, Part, Score

_MIDDLE_C = 60


@dataclass(eq=False, slots=True)
class Attack:
    """One struck tone. An instrument fills in the last three fields."""

    places: list[tuple[str, int]]  # the note's id and the tone's index, then those that it is tied to
    pitch: float
    onset: int
    end: int  # after its ties; the onset, for a grace note
    hand: Hand
    bar: int = 1
    strength: int = 0  # 0 on a downbeat, 1 on another beat, 2 on a half beat, 3 elsewhere
    marks: tuple[Mark, ...] = ()
    finger: int | None = None  # as written
    fingered: FingeredTone | None = None
    probability: float = 0
    problem: Notice | None = None


Moment = list[Attack]
"""Tones that are struck together, from low to high."""


def players_of(score: Score, instrument: Instrument) -> list[list[Moment]]:
    """The moments of each player, in written order. Singers' parts are fingered only if there are no others."""
    sounding = {
        index: part
        for index, part in enumerate(score.parts)
        if any(note.tones for line in part.lines for note in line.notes)
    }
    if len(sounding) == 2 and all(_is_one_hand(part) for part in sounding.values()):
        right, left = sounding
        if _are_two_hands(sounding[right], sounding[left], instrument):
            return [_moments(score, {right: "right", left: "left"})]
    chosen = (
        [index for index, part in sounding.items() if part.instrument == instrument]
        or [index for index, part in sounding.items() if part.instrument != "voice"]
        or list(sounding)
    )
    return [_moments(score, {index: _upper_hand(sounding[index], instrument)}) for index in chosen]


def _is_one_hand(part: Part) -> bool:
    return all(line.staff == 1 and not any(note.lyrics for note in line.notes) for line in part.lines)


def _are_two_hands(first: Part, second: Part, instrument: Instrument) -> bool:
    """A MIDI file has a track for each hand, on whatever sound. A flute with a guzheng is two players."""
    return first.instrument == second.instrument or instrument == "piano"


def _upper_hand(part: Part, instrument: Instrument) -> Hand:
    """A piano part on one staff that never rises above middle C is for the left hand."""
    is_low = all(tone.pitch <= _MIDDLE_C for line in part.lines for note in line.notes for tone in note.tones)
    return "left" if instrument == "piano" and is_low and _is_one_hand(part) else "right"


def _moments(score: Score, hands: dict[int, Hand]) -> list[Moment]:
    moments: dict[tuple[int, int], Moment] = defaultdict(list)
    starts = [bar.onset for bar in score.bars]
    lines = ((p, v, line) for p in hands for v, line in enumerate(score.parts[p].lines))
    for p, v, line in lines:
        hand: Hand = hands[p] if line.staff == 1 else "left"
        tied: dict[tuple[float, int], Attack] = {}
        for n, note in enumerate(line.notes):
            bar = bisect_right(starts, note.onset)
            strength = 3 if note.grace else beat_strength(note.onset, score.bars[bar - 1], is_first=bar == 1)
            # Grace notes share their main note's onset, and are struck one by one on either side of it.
            turn = {"before": n - len(line.notes), None: 0, "after": n + 1}[note.grace]
            for index, tone in enumerate(note.tones):
                attack = tied.pop((tone.pitch, note.onset), None) if note.duration else None
                if attack is None:
                    attack = Attack([], tone.pitch, note.onset, 0, hand, bar, strength, note.marks, tone.finger)
                    moments[note.onset, turn].append(attack)
                attack.places.append((f"{p}.{v}.{n}", index))
                attack.end = note.onset + note.duration
                if tone.tied and note.duration:
                    tied[tone.pitch, attack.end] = attack
    return [sorted(moments[when], key=lambda attack: attack.pitch) for when in sorted(moments)]


def beat_strength(onset: int, bar: Bar, *, is_first: bool) -> int:
    pickup = max(bar.metre.ticks - bar.duration, 0) if is_first else 0
    offset = onset - bar.onset + pickup
    is_compound = bar.metre.unit >= 8 and bar.metre.beats % 3 == 0
    beat = 3 * QUARTER // 2 if is_compound else QUARTER
    return 0 if offset == 0 else 1 if offset % beat == 0 else 2 if offset % (QUARTER // 2) == 0 else 3
