import numpy as np
import pytest

from mused_engine.errors import InputError
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.model import QUARTER, Bar, Line, Note, Part, Score, Syllable, Tone
from mused_engine.score.passage import passage_of
from mused_engine.singing.choir.casting import Place, guess_places
from mused_engine.singing.choir.vocal_range import range_of
from mused_engine.singing.choir.voices import voices_suiting
from mused_engine.singing.choir.words import words_of

S, A, T, B = 72, 65, 60, 50


def part(name, *pitches, instrument="voice"):
    """One chord, which a sung part divides into lines."""
    return Part((Line((Note(0, QUARTER, tuple(map(Tone, sorted(pitches)))),)),), name, instrument)


def cast(*parts, voices=("soprano", "alto", "tenor", "bass")):
    """As "part" or "part.line"."""
    places = guess_places(Score(parts, (Bar(0, QUARTER),)))
    return " ".join(f"{places[voice].part}.{places[voice].line}".removesuffix(".None") for voice in voices)


@pytest.mark.parametrize(
    "names",
    [
        ("Soprano", "Alto", "Tenor", "Bass"),
        ("S.", "A.", "T.", "B."),
        ("Soprani", "Contralti", "Ténors", "Bassi"),
        ("女高音", "女低音", "男高音", "男低音"),
        ("Ｓ１", "Mezzo-soprano", "TENOR", "Baritone"),
    ],
)
def test_names_win_over_the_octave_that_jianpu_writes_men_in(names):
    assert cast(*map(part, names, (S, A, T + 12, B + 12))) == "0 1 2 3"


@pytest.mark.parametrize("names", [("Women", "Men"), ("S/A", "T/B"), ("SA", "TB"), ("女声", "男声"), ("", "")])
def test_a_closed_score_is_dealt_out_line_by_line(names):
    assert cast(part(names[0], S, A), part(names[1], T, B)) == "0.0 0.1 1.0 1.1"


def test_unnamed_parts_go_by_pitch_whatever_their_order():
    assert cast(part("Part A", B), part("Part B", S), part("Part C", T), part("Part D", A)) == "1 3 2 0"


def test_a_soloist_and_instruments_get_no_section():
    others = part("Soprano solo", S), part("Double bass", 40, instrument="piano"), part("", S, instrument="piano")
    assert cast(*others, part("Soprano", S), part("Alto", A), part("Men", B)) == "3 4 5 5"


def test_a_divided_section_takes_both_lines_and_an_undivided_one_shares():
    voices = ("soprano", "soprano_2", "alto", "alto_2")
    assert cast(part("Soprano", S, S - 3), part("Alto", A), voices=voices) == "0.0 0.1 1 1"
    assert cast(part("", S), part("", S - 3), part("", A), voices=voices) == "0 1 2 2"


def test_men_and_children_double_a_piece_for_two_equal_voices():
    assert cast(part("", S), part("", 61), voices=("tenor", "bass", "high", "low")) == "0 1 0 1"


def test_a_repeat_takes_the_next_verse_and_a_wordless_line_borrows():
    notes = [Note(0, QUARTER, (Tone(60),), lyrics=(Syllable("one"), Syllable("two", verse=2)))]
    score = Score((Part((Line(tuple(notes)),)), part("Alto", A)), (Bar(0, QUARTER, repeat_times=2),))
    for index in (0, 1):
        words = words_of(score, Place(index), passage_of(score, part=index))
        assert [(each.text, each.onset_beats) for each in words] == [("one", 0), ("two", 1)]


def test_the_words_of_some_bars_count_from_their_first_note():
    score = read_jianpu_score("P: 2/4\nQ: 1 2 | 0 3 | 4 5 | 6 - ||\nC: 一二@三四五六").score
    words = words_of(score, Place(0), passage_of(score, bars=(2, 3)))
    assert [(each.text, each.onset_beats) for each in words] == [("三", 0), ("四", 1), ("五", 2)]


def scale(*pitches, last_s=2):
    """Half a second a step, with a vibrato."""
    held = np.repeat(np.array(pitches, float), [15] * (len(pitches) - 1) + [round(30 * last_s)])
    return held + 0.4 * np.sin(np.arange(len(held)) * 1.2)


DOWN, UP = scale(62, 60, 59, 57, 55), scale(67, 69, 71, 72, 74, 76)


def test_a_range_runs_from_the_lowest_note_held_to_the_highest():
    squeak = [None] * 20 + [84] * 10
    assert range_of([None, *DOWN], [*UP, *squeak]) == (55, 76)


@pytest.mark.parametrize("slip", [-12, 12, 19])
def test_a_trackers_slip_for_a_whole_second_does_not_widen_a_range(slip):
    down, up = DOWN.copy(), UP.copy()
    down[-40:-10] += slip
    up[-30:] += slip
    up[:3] -= 12
    assert range_of(down, up) == (55, 76)


@pytest.mark.parametrize(
    ("down", "up", "code"),
    [
        ([], UP, "range_no_low_note"),
        (DOWN, np.linspace(60, 84, 40), "range_no_high_note"),
        (UP, DOWN, "range_too_narrow"),
    ],
)
def test_a_sweep_that_shows_no_range_says_why(down, up, code):
    with pytest.raises(InputError) as refusal:
        range_of(down, up)
    assert refusal.value.notice.code == code


def test_a_range_suggests_a_voice():
    def best(*ends):
        return next(voice for voice in voices_suiting(*ends) if voice in ("soprano", "alto", "tenor", "bass"))

    assert [best(60, 79), best(55, 72), best(48, 66), best(42, 60)] == ["soprano", "alto", "tenor", "bass"]
