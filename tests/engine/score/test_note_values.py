import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.score.model import QUARTER, Bar, Metre, Note, Tone, Tuplet
from mused_engine.score.note_values import NoteValue, note_values


def values(metre, place, quarters, tuplet=None):
    note = Note(int(place * QUARTER), round(quarters * QUARTER), (Tone(60),), tuplet=tuplet)
    return [(value.base / QUARTER, value.dots) for value in note_values(note, Bar(0, metre.ticks, metre))]


@pytest.mark.parametrize(
    ("metre", "place", "quarters", "expected"),
    [
        (Metre(4, 4), 0, 3, [(2, 1)]),
        (Metre(4, 4), 0, 1.75, [(1, 2)]),
        (Metre(4, 4), 0, 2.5, [(2, 0), (0.5, 0)]),
        (Metre(4, 4), 0.5, 1, [(1, 0)]),
        (Metre(4, 4), 1.5, 1, [(0.5, 0), (0.5, 0)]),
        (Metre(4, 4), 0.75, 3.25, [(0.25, 0), (2, 1)]),
        (Metre(6, 8), 0, 2, [(1, 1), (0.5, 0)]),
        (Metre(9, 8), 0, 4.5, [(2, 1), (1, 1)]),
    ],
)
def test_values_show_the_beat(metre, place, quarters, expected):
    assert values(metre, place, quarters) == expected


def test_a_tuplet_note_has_its_written_value():
    assert values(Metre(), 0, 1 / 3, Tuplet(3, 2)) == [(0.5, 0)]


def test_an_odd_duration_gets_the_nearest_value():
    note = Note(0, QUARTER * 7 // 13)
    assert note_values(note, Bar(0, 4 * QUARTER)) == (NoteValue(QUARTER // 2, 0, note.duration, exact=False),)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.builds(Metre, st.integers(1, 12), st.sampled_from([1, 2, 3, 4, 8, 16, 64])),
    st.sampled_from([1, QUARTER // 128, QUARTER // 32, QUARTER // 12, QUARTER // 4]),
    st.integers(0, 40),
    st.integers(1, 400),
    st.none() | st.builds(Tuplet, st.integers(1, 23), st.integers(1, 16)),
)
def test_values_add_up_to_the_note(metre, unit, place, length, tuplet):
    note = Note(place * unit, length * unit, (Tone(60),), tuplet=tuplet)
    assert sum(value.duration for value in note_values(note, Bar(0, metre.ticks, metre))) == note.duration
