from mused_engine.score.jianpu.reader import read_jianpu
from mused_engine.score.lines import can_split, split_part, take_apart


def lines(text):
    return tuple(part.lines[0] for part in read_jianpu(text).score.parts)


def first_part(text):
    return read_jianpu(text).score.parts[0]


def test_chords_are_divided_and_unisons_and_words_go_to_both():
    part = first_part("Q: [1 3] 5_ [3 5] 0 |\nC: a b")
    assert take_apart(part) == lines("Q1: 3 5_ 5 0 |\nC: a b\nQ2: 1 5 3 0 |\nC: a b")


def test_a_second_voice_may_come_and_go():
    part = first_part("Q1: [1 3] 2 | 5 6 |\nC: a b c d\nQ1.2: 8 8 | 3/ 2/ 4 |")
    assert take_apart(part) == lines("Q1: 3 2 | 5 6 |\nC: a b c d\nQ2: 1 2 | 3/ 2/ 4 |\nC: a b c @ d")


def test_a_unison_may_be_written_in_the_second_voice_alone():
    assert take_apart(first_part("Q1: 5 8 |\nQ1.2: 3 4 |")) == lines("Q1: 5 4 |\nQ2: 3 4 |")


def test_a_passing_third_note_stays_with_the_lower_line():
    part = first_part("Q: [1 3] [1 3] [1 3] [1 3] | [1 3 5] - - - |")
    assert take_apart(part) == lines("Q1: 3 3 3 3 | 5 - - - |\nQ2: 1 1 1 1 | [1 3] - - - |")


def test_each_sung_line_becomes_a_part_in_its_place():
    score = read_jianpu('Q1"Women": [1 3] |\nQ2"Men": 1, |\nQ3R: [1 3] |\nQ3L: 1, |').score
    assert [can_split(part) for part in score.parts] == [True, False, False]
    assert [part.name for part in split_part(score, 0).parts] == ["Women:1", "Women:2", "Men", ""]
    assert split_part(score, 1) == score
