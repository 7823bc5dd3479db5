from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.score.formats import read_score, read_scores, write_score
from mused_engine.score.model import QUARTER, Mark, Metre, Syllable, Tempo
from mused_engine.score.playing import perform, play_order
from tests.engine.score.strategies import essence
from tests.shared_data import DATA, needs_shared_data

SONG = """X:1
T:Caf\\'e <b>
C:Trad.
M:3/4
L:1/8
Q:"Lively" 3/8=60
P:ABA
K:Ador
P:A
|:"Am"{g}A>B (3cde [Ac]2-|1 [Ac]4 z2:|2 (A^c) !fermata!.e4||
w: one two three-fold_ five
P:B
[K:F][M:2/4] B2 c2 & F4|Z2|]
"""


def read(music, header="M:4/4\nL:1/4\nK:C"):
    return read_score(f"X:1\n{header}\n{music}\n".encode(), "tune.abc")


def pitches(reading, part=0):
    return [note.pitch for note in perform(reading.score).parts[part]]


def test_the_header_is_read():
    reading = read_score(SONG.encode(), "a.abc")
    score = reading.score
    assert (score.title, score.credits, score.tempo_text) == ("Café <b>", ("Trad.",), "Lively")
    assert score.tempos == (Tempo(0, 90),)
    assert [(bar.metre, bar.fifths) for bar in score.bars[2:4]] == [(Metre(3, 4), 1), (Metre(2, 4), -1)]
    assert reading.warnings == ()


@pytest.mark.parametrize(
    ("key", "music", "expected"),
    [
        ("C", "C, C c c'", [48, 60, 72, 84]),
        ("D Mixolydian", "F c", [66, 72]),
        ("Gm", "B e", [70, 75]),
        ("D exp _b", "F B", [65, 70]),
        ("Hp", "F c", [66, 73]),
        ("C clef=treble-8", "C", [48]),
        ("C transpose=-2", "C", [58]),
        ("C", "^F F f =F | F __B ^/C", [66, 66, 78, 65, 65, 69, 60.5]),
        ("C\n%%propagate-accidentals octave", "^F F f", [66, 66, 77]),
        ("C", "^F4- | F2 F2", [66, 65]),
        ("C", "^F4\nF4", [66, 65]),
    ],
)
def test_pitches(key, music, expected):
    assert pitches(read(music, f"M:4/4\nL:1/4\nK:{key}")) == expected


@pytest.mark.parametrize(
    ("music", "expected"),
    [
        ("A2 A/ A// A3/2", [2, 0.5, 0.25, 1.5]),
        ("A>.B (c<<d)", [1.5, 0.5, 0.25, 1.75]),
        ("(3ABc (3:2:2A2B d", [2 / 3, 2 / 3, 2 / 3, 4 / 3, 2 / 3, 1]),
        ("[C2E2]3/2 {AB}c", [3, 0, 0, 1]),
    ],
)
def test_lengths(music, expected):
    assert [note.duration / QUARTER for note in read(music).score.parts[0].lines[0].notes] == expected


@pytest.mark.parametrize(("metre", "quarters"), [("2/4", 0.25), ("6/8", 0.5), ("none", 0.5)])
def test_the_metre_gives_the_unit_length(metre, quarters):
    assert read("A", f"M:{metre}\nK:C").score.bars[0].duration == quarters * QUARTER


@pytest.mark.parametrize(
    ("music", "expected"),
    [
        ("C4::D4:|", [1, 1, 2, 2]),
        ("C4||D4:|", [1, 2, 2]),
        ("C4|1 D4:|2 E4|F4:|", [1, 2, 1, 3, 4, 4]),
        ("|:C4|[1,2 D4:|[3 E4|]", [1, 2, 1, 2, 1, 3]),
        ('C4|SD4 !fine!|E4 "^D.S."|]', [1, 2, 3, 2]),
        ("C4|D\nE4|", [1, 2, 3]),
    ],
)
def test_the_road_map(music, expected):
    assert list(play_order(read(music).score).positions) == expected


def test_parts_are_played_in_the_order_of_the_header():
    music = "P:A\nC4|\nP:B\nD4:|"
    assert pitches(read(music, "P:(AB)2A\nL:1/4\nK:C")) == [60, 62, 62, 60, 62, 62, 60]
    assert [warning.code for warning in read(music, "P:AC\nK:C").warnings] == ["abc_part_order"]


def test_voices_are_parts():
    reading = read("[V:S] c4|\n[V:B] C4|\nV:S\nd4|\nV:B\nD4|", 'V:S name="Soprano"\nV:B octave=-1\nL:1/4\nK:C')
    assert [part.name for part in reading.score.parts] == ["Soprano", ""]
    assert (pitches(reading), pitches(reading, 1)) == ([72, 74], [48, 50])


def test_words_and_signs_reach_their_notes():
    notes = read('CDEF|\nHC z "G7"!3!D E|F G A B|\nw: hap-py | day_ a~b\nw: * 花').score.parts[0].lines[0].notes[4:]
    assert [note.lyrics for note in notes[:4]] == [
        (Syllable("hap", 1, True),),
        (),
        (Syllable("py"), Syllable("花", 2)),
        (),
    ]
    assert [[each.text for each in note.lyrics] for note in notes[4:]] == [["day"], [], ["a b"], []]
    assert (notes[0].marks, notes[2].text, notes[2].tones[0].finger) == ((Mark.FERMATA,), "G7", 3)


def test_a_book_gives_its_first_tune_or_all_that_can_be_read():
    book = b"L:1/4\n\nX:1\nT:One\nK:C\nC\n\nThe next is bad.\n\nX:2\nK:?\nD\n\nX:3\nT:Three\nK:C\nE\n"
    first = read_score(book, "book.abc")
    assert (pitches(first), [warning.code for warning in first.warnings]) == ([60], ["abc_more_tunes"])
    readings = read_scores(book, "book.abc")
    assert [(each.score.title, each.score.bars[0].duration) for each in readings] == [
        ("One", QUARTER),
        ("Three", QUARTER),
    ]
    assert [(each.code, each.params["line"]) for each in readings[0].warnings] == [
        ("abc_tune_skipped", 10),
        ("abc_bad_key", 11),
    ]
    assert len(read_scores(b"1 2 3 |", "a.jps")) == 1


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Dear class", "not_abc"),
        ("M:waltz\nK:C\nC", "abc_bad_metre"),
        ("L:0\nK:C\nC", "abc_bad_unit"),
        ("K:C\nC/0", "abc_note_length"),
        ("K:C\nc'''''''", "abc_pitch_range"),
        ("K:C\nC|1-99 D:|", "abc_bad_repeat"),
        ("K:C\n" + "y" * 300_001, "abc_too_many_signs"),
    ],
    ids=lambda value: value[:20],
)
def test_faults_are_named(text, code):
    with pytest.raises(InputError) as caught:
        read_score(text.encode(), "a.abc")
    assert caught.value.notice.code == code


@settings(max_examples=300, derandomize=True, deadline=None)
@given(
    st.lists(st.tuples(st.integers(0, len(SONG)), st.integers(0, 3), st.text(SONG + "x<\\+", max_size=3)), max_size=6)
)
def test_a_damaged_tune_is_refused_or_opens_in_the_editor(edits):
    text = SONG
    for at, cut, typed in edits:
        text = text[:at] + typed + text[at + cut :]
    score = None
    with suppress(InputError):
        score = read_score(text.encode(), "a.abc").score
    if score:
        assert essence(read_score(write_score(score, ".jps"), "a.jps").score)["lines"] == essence(score)["lines"]


@needs_shared_data
def test_every_dance_tune_is_read():
    paths = sorted((DATA / "dance" / "dance_tunes").glob("*.abc"))
    assert sum(bool(pitches(read_score(path.read_bytes(), path.name))) for path in paths) == 704
