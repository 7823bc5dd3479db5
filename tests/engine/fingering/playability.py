"""Finds what no hands could play in a fingering. It shares no code or constant with the engine's masks."""

from collections import defaultdict, namedtuple
from itertools import combinations, pairwise

from mused_engine.score.model import QUARTER

D_STRINGS = [86, 83, 81, 78, 76, 74, 71, 69, 66, 64, 62, 59, 57, 54, 52, 50, 47, 45, 42, 40, 38]
RAISED = {"D": (), "A": (), "G": (4,), "C": (4, 2), "F": (4, 2, 0), "Bb": (4, 2, 0, 3)}
FINGERS = {"tuo": 1, "pi": 1, "mo": 2, "tiao": 2, "gou": 3, "ti": 3, "da": 4, "zhai": 4}
GLISSANDI = {"glissando_up": {"mo", "gou"}, "glissando_down": {"tuo"}}

Struck = namedtuple("Struck", "onset end marks pitch hand finger string pressed stroke")


def open_pitch(tuning, string):
    return D_STRINGS[string - 1] + (string % 5 in RAISED[tuning]) - (tuning == "A" and string % 5 == 1)


def faults(score, fingering):
    """What is wrong, for a score with one player and no fingering of its own."""
    moments = _moments(score, fingering)
    if fingering.instrument == "piano":
        return [fault for hand in ("right", "left") for fault in _piano(_of_hand(moments, hand))]
    by_hand = [fault for hand in ("right", "left") for fault in _plucking(_of_hand(moments, hand))]
    return [*_strings(moments, fingering.tuning), *by_hand]


def _moments(score, fingering):
    moments = defaultdict(list)
    for fingered in fingering.notes:
        part, line, index = map(int, fingered.id.split("."))
        notes = score.parts[part].lines[line].notes
        note = notes[index]
        turn = 0 if not note.grace else index + 1 if note.grace == "after" else index - len(notes)
        for t in fingered.tones:
            if t.finger and not t.held:
                where = (t.pitch, t.hand, t.finger, t.string, t.pressed, t.stroke)
                moments[note.onset, turn].append(Struck(note.onset, note.onset + note.duration, note.marks, *where))
    return [moments[when] for when in sorted(moments)]


def _of_hand(moments, hand):
    chords = (sorted((tone for tone in moment if tone.hand == hand), key=lambda t: t.pitch) for moment in moments)
    return [chord for chord in chords if chord]


def _strings(moments, tuning):
    pressed_until = 0
    for moment in moments:
        for tone in moment:
            if not 0 <= tone.pressed <= 3 or open_pitch(tuning, tone.string) + tone.pressed != tone.pitch:
                yield "wrong string", tone
        if len({tone.pitch for tone in moment}) != len({tone.string for tone in moment}):
            yield "two pitches on one string", moment
        pressed = {tone.string for tone in moment if tone.pressed}
        if len(pressed) > 2 or (pressed and max(pressed) - min(pressed) > 5):
            yield "too much to press", moment
        if (pressed or moment[0].onset < pressed_until) and any(tone.hand == "left" for tone in moment):
            yield "the left hand presses and plucks", moment
        pressed_until = max([pressed_until, *(tone.end for tone in moment if tone.pressed)])


def _plucking(chords):
    shaking_until = 0
    for chord in chords:
        marks = {mark for tone in chord for mark in tone.marks}
        if chord[0].onset < shaking_until:
            yield "plucks during its own tremolo", chord
        shaking_until = max([shaking_until, *(tone.end for tone in chord if tone.stroke == "tremolo")])
        if any(
            tone.finger not in (1, 2, 3, 4) or FINGERS.get(tone.stroke, tone.finger) != tone.finger for tone in chord
        ):
            yield "wrong finger for the stroke", chord
        if any(low.string > high.string and low.finger <= high.finger for low, high in combinations(chord, 2)):
            yield "fingers out of order", chord
        if chord[0].string - chord[-1].string > 7 and "arpeggio" not in marks:
            yield "beyond the hand's span", chord
        if len(chord) == 1 and any(chord[0].stroke not in GLISSANDI[mark] for mark in marks & GLISSANDI.keys()):
            yield "glissando against the stroke", chord
    for first, second in pairwise(chords):
        if len(first) == len(second) == 1 and second[0].onset - first[0].onset <= QUARTER // 4:
            yield from _quick_move(first[0], second[0])


def _quick_move(first, second):
    if {first.stroke, second.stroke} - FINGERS.keys() or {*first.marks, *second.marks} & GLISSANDI.keys():
        return
    up = first.string - second.string
    if up == 0 and first.stroke == second.stroke:
        yield "no time to strike again", (first, second)
    if first.finger == second.finger and abs(up) > 3:
        yield "no time to leap", (first, second)
    if (up > 2 and second.finger > first.finger) or (up < -2 and second.finger < first.finger):
        yield "no time to cross", (first, second)


def _piano(chords):
    for chord in chords:
        outwards = chord if chord[0].hand == "right" else chord[::-1]
        if any(a.pitch != b.pitch and a.finger >= b.finger for a, b in combinations(outwards, 2)):
            yield "fingers out of order", chord
    for (first, *others), (second, *more) in pairwise(chords):
        outward = (second.pitch - first.pitch) * (1 if first.hand == "right" else -1)
        is_legato = not others and not more and first.end >= second.onset and abs(outward) < 12
        if is_legato and outward * (second.finger - first.finger) < 0 and 1 not in (first.finger, second.finger):
            yield "fingers cross without the thumb", (first, second)
