from pathlib import Path

import msgspec
import pytest

from mused_engine.score.formats import read_score
from mused_engine.score.sheet import sheet_of

STARTER = Path(__file__).parents[3] / "apps" / "library" / "starter"


def sheet(text):
    return sheet_of(read_score(text.encode(), "piece.jps").score)


def notes(text, row=0):
    return [note for bar in sheet(text).bars for note in bar.rows[row]]


def rhythm(text):
    """The first row typed again, with `=` where underlines are joined and `~` for a tie."""
    return "".join(
        (str(note.tones[0].degree) if note.tones else "0")
        + "/" * note.underlines
        + "." * note.dots
        + "-" * note.dashes
        + "~" * any(tone.tie_out for tone in note.tones)
        + ("=" * note.beams or " ")
        for note in notes(text)
    ).strip()


@pytest.mark.parametrize(
    ("metre", "music", "shown"),
    [
        ("4/4", "1/ 2/ 3/. 4// 5// 6// 7/ 1", "1/=2/ 3/.=4// 5//==6//=7/ 1"),
        ("4/4", "1 - - - | 0 - - -", "1--- 0 0 0 0"),
        ("4/4", "1{5/2} 2/ 3", "1-~ 1/=2/ 3"),
        ("4/4", "1{7/2} 2/", "1--~ 1/=2/"),
        ("2/2", "1/ 2/ 3/ 4/ 5 -", "1/=2/ 3/=4/ 5-"),
        ("6/8", "1/ 2/ 3/ 4/ 5/ 6/ | 1{3} | 0{3}", "1/=2/=3/ 4/=5/=6/ 1.~ 1. 0. 0."),
        ("5/8", "1/ 2/ 3/ 4/ 5/", "1/=2/ 3/=4/=5/"),
        ("2/4", "1/ 2/ 3/ | 4 5", "1/ 2/=3/ 4 5"),
        ("2/4", "(y1// 2// 3//) (y4// 5// 6//) 1", "1//==2//==3// 4//==5//==6// 1"),
    ],
)
def test_rhythm_is_written_and_beamed_by_the_beat(metre, music, shown):
    assert rhythm(f"P: {metre}\nQ: {music}") == shown


def test_an_accidental_holds_to_the_barline_and_through_a_tie():
    shown = [note.tones[0].accidental for note in notes("Q: 4# 4 4= 4#_ | 4 4# 4' 7$")]
    assert shown == ["sharp", None, "natural", "sharp", None, "sharp", None, "flat"]


def test_degrees_follow_the_key_and_a_change_is_stated_once():
    bars = sheet('D: Bb\nP: 2/4\nJ: 72\nQ: 1, 5\' |"d:D""p:3/4" 1 2 3 | 1 2 3').bars
    assert [(bar.key, bar.metre) for bar in bars] == [("Bb", (2, 4)), ("D", (3, 4)), (None, None)]
    assert [(tone.degree, tone.octave) for note in bars[0].rows[0] for tone in note.tones] == [(1, -1), (5, 1)]
    assert [tempo.per_minute for bar in bars for tempo in bar.tempos] == [72]


def test_a_hairpin_on_one_note_stops_at_the_next():
    assert [note.hairpin_in for note in notes("Q: 1>! 2 | 3 4&f")] == [None, "diminuendo", None, None]


def test_each_note_knows_the_slurs_and_hairpin_that_arrive_at_it():
    shown = notes("Q: (1< 2 | 3) 4&f | 5 6")
    assert [(note.slurs_in, note.hairpin_in) for note in shown[:5]] == [
        (0, None),
        (1, "crescendo"),
        (1, "crescendo"),
        (0, "crescendo"),
        (0, None),
    ]
    assert [note.marks for note in shown[:4]] == [(), (), (), ("f",)]


def test_a_note_written_as_two_digits_keeps_one_index_and_one_syllable():
    shown = notes("Q: 1{5/2} 2/ 3\nC: la li lo")
    assert [(note.index, [each.text for each in note.lyrics]) for note in shown[:3]] == [
        (0, ["la"]),
        (0, []),
        (1, ["li"]),
    ]


def test_endings_are_labelled_where_they_open():
    bars = sheet('Q: |: 1 2 |["1" 3 4 | 5 6 :|]["2" 1 - |]').bars
    assert [bar.ending and (bar.ending.label, bar.ending.closed) for bar in bars] == [
        None,
        ("1.", False),
        ("", True),
        ("2.", False),
    ]


def test_two_hands_are_braced_and_a_second_voice_is_secondary():
    rows = sheet('Q1"S": 5 6\nQ1.2: 3 4\nQ2R: 1 2\nQ2L: 1, 2,').rows
    assert [(row.id, row.braced, row.secondary) for row in rows] == [
        ("0.0", False, False),
        ("0.1", False, True),
        ("1.0", True, False),
        ("1.1", True, False),
    ]


def test_an_inserted_note_leaves_the_notes_of_later_bars_as_they_were():
    before, after = sheet("Q: 1 2 | 3 4").bars[1], sheet("Q: 1/ 1/ 2 | 3 4").bars[1]
    assert (before.first_notes, after.first_notes) == ((2,), (3,))
    assert before.rows == after.rows
    assert msgspec.json.encode(after.rows[0][0]) == b'{"at":0,"beats":1,"index":0,"tones":[{"degree":3}]}'


def test_every_note_of_the_starter_tunes_is_shown_for_its_whole_length():
    for path in STARTER.glob("*.jps"):
        score = read_score(path.read_bytes(), path.name).score
        bars = sheet_of(score).bars
        shown = [(bar.first_notes[0] + note.index, note.beats) for bar in bars for note in bar.rows[0]]
        assert {index for index, _ in shown} == set(range(len(score.parts[0].lines[0].notes)))
        assert sum(beats for _, beats in shown) == pytest.approx(sum(bar.beats for bar in bars), abs=0.01)


def test_a_pressed_note_names_its_open_string():
    assert [note.pressed for note in notes("Q: 4&anyin 7&anyin 1#&anyin 5&anyin | 4")] == [3, 6, 1, 3, 0]
