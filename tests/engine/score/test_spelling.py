import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.score.model import Tone
from mused_engine.score.spelling import (
    Degree,
    Letter,
    degree_of,
    fifths_of,
    key_name,
    letter_of,
    spell,
    tone_of_degree,
    tone_of_letter,
)

KEYS = ["Cb", "Gb", "Db", "Ab", "Eb", "Bb", "F", "C", "G", "D", "A", "E", "B", "F#", "C#"]


@pytest.mark.parametrize(
    ("pitch", "fifths", "letter"),
    [
        (61, 2, ("C", 1, 4)),
        (61, -4, ("D", -1, 4)),
        (70, 0, ("B", -1, 4)),
        (66, 0, ("F", 1, 4)),
        (65, 6, ("E", 1, 4)),
        (59, -6, ("C", -1, 4)),
        (67, 6, ("G", 0, 4)),
        (60.25, 0, ("C", 0.25, 4)),
    ],
)
def test_pitch_is_spelt_as_its_key_suggests(pitch, fifths, letter):
    assert letter_of(spell(pitch, fifths)) == Letter(*letter)


@pytest.mark.parametrize(("key", "pitch"), [("C", 60), ("D", 62), ("F", 65), ("G", 67), ("A", 57), ("Bb", 58)])
def test_undotted_one_lies_near_middle_c(key, pitch):
    assert tone_of_degree(Degree(1), KEYS.index(key) - 7).pitch == pitch


def test_accidental_is_counted_from_the_scale():
    assert degree_of(Tone(72), 2) == Degree(7, -1, 0)
    assert degree_of(Tone(56, 1), 2) == Degree(4, 1, -1)


def test_keys_have_names():
    assert [key_name(fifths) for fifths in range(-7, 8)] == KEYS
    assert [key_name(fifths, minor=True) for fifths in (-5, 0, 3)] == ["Bb", "A", "F#"]
    assert [fifths_of("B", -1), fifths_of("C", 1), fifths_of("G", 1), fifths_of("F", -1)] == [-2, 7, -4, 4]


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 4 * 127), st.integers(-7, 7), st.integers(-7, 7))
def test_every_naming_leads_back_to_the_tone(eighth_tones, spelt_in, read_in):
    tone = spell(eighth_tones / 4, spelt_in)
    assert tone_of_letter(*letter_of(tone)) == tone
    assert tone_of_degree(degree_of(tone, read_in), read_in) == tone


@pytest.mark.parametrize("fifths", range(-7, 8))
def test_scale_notes_need_no_accidental(fifths):
    scale = [tone_of_degree(Degree(number), fifths) for number in range(1, 8)]
    assert [tone.pitch - scale[0].pitch for tone in scale] == [0, 2, 4, 5, 7, 9, 11]
    assert [spell(tone.pitch, fifths) for tone in scale] == scale
