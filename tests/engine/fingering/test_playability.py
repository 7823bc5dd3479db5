from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from mused_engine.fingering.finger import finger
from mused_engine.fingering.result import with_fingering
from mused_engine.guzheng.instrument import TUNINGS
from mused_engine.score.model import QUARTER, Bar, Line, Mark, Note, Part, Score, Tone
from tests.engine.fingering.pieces import piece
from tests.engine.fingering.playability import faults

PITCHES = st.integers(34, 92) | st.sampled_from(TUNINGS["D"].open_pitches[5:15])
CHORDS = st.sets(PITCHES, min_size=1, max_size=1) | st.sets(PITCHES, max_size=1) | st.sets(PITCHES, max_size=6)
SIGNS = [Mark.TREMOLO, Mark.GLISSANDO_UP, Mark.GLISSANDO_DOWN, Mark.ARPEGGIO, Mark.SLIDE_DOWN, Mark.HUAZHI]
MARKS = st.sampled_from([()] * 12 + [(mark,) for mark in SIGNS])
EVENTS = st.lists(st.tuples(CHORDS, st.sampled_from([0, 1, 1, 1, 2, 4, 8]), MARKS), min_size=1, max_size=16)


@st.composite
def scores(draw):
    lines = []
    for staff in draw(st.sampled_from([(1,), (1,), (1, 2), (1, 1, 2)])):
        notes, now = [], 0
        for pitches, sixteenths, marks in [*draw(EVENTS), ({62}, 1, ())]:
            tones, duration = tuple(map(Tone, sorted(pitches))), sixteenths * QUARTER // 4
            notes.append(Note(now, duration, tones, grace=None if duration else "before", marks=marks))
            now += duration
        lines.append(Line(tuple(notes), staff))
    return Score((Part(tuple(lines)),), (Bar(0, 40 * QUARTER),))


@settings(max_examples=200, deadline=None, derandomize=True)
@given(scores(), st.sampled_from(list(TUNINGS)), st.sampled_from(["bilstm", "hmm", "rules"]))
def test_guzheng_fingering_can_be_played_and_what_is_left_out_is_reported(score, key, method):
    fingering = finger(score, instrument="guzheng", key=key, method=method)
    assert faults(score, fingering) == []
    assert bool(fingering.notices) == any(tone.finger is None for note in fingering.notes for tone in note.tones)


@settings(max_examples=100, deadline=None, derandomize=True)
@given(scores(), st.sampled_from(["bilstm", "hmm"]))
def test_piano_fingering_can_be_played_and_is_kept_once_written(score, method):
    fingering = finger(score, instrument="piano", method=method)
    assert faults(score, fingering) == []
    again = finger(with_fingering(score, fingering), instrument="piano")
    assert [note.tones for note in again.notes] == [note.tones for note in fingering.notes]


def test_the_checker_sees_a_thumb_that_does_everything():
    score = piece("1// 1// 1'/ [1 3] 4 0")
    fingering = finger(score, instrument="guzheng")
    thumbs = [
        replace(n, tones=[replace(t, finger=1, stroke="tuo", pressed=0) for t in n.tones]) for n in fingering.notes
    ]
    found = {fault for fault, _ in faults(score, replace(fingering, notes=thumbs))}
    assert found == {"wrong string", "fingers out of order", "no time to strike again", "no time to leap"}
