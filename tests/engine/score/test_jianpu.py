from fractions import Fraction

import pytest

from mused_engine.score.jianpu.names import MARK_NAMES
from mused_engine.score.jianpu.reader import read_jianpu
from mused_engine.score.model import QUARTER, Mark, Metre, Sign, Syllable, Tempo, Tone, Tuplet
from mused_engine.score.playing import play_order
from mused_engine.score.reading import NoteId


def score(text):
    reading = read_jianpu(text)
    assert reading.warnings == ()
    return reading.score


def notes(music):
    return score(f"P: free\nQ: {music}").parts[0].lines[0].notes


def pitches(music):
    return [tone.pitch for note in notes(music) for tone in note.tones]


def lengths(music):
    return " ".join(str(Fraction(note.duration, QUARTER)) for note in notes(music))


def words(music, lyrics):
    return [
        "".join(syllable.text + "-" * syllable.hyphen for syllable in note.lyrics)
        for note in notes(f"{music}\nC: {lyrics}")
    ]


def test_headers_describe_the_piece():
    piece = score(
        "V: 1.0\nB: 茉莉花\nB: <b>Jasmine</b>\nZ: 江苏民歌\nD: E$\nP: 2/4\nJ: 中速 72\n# note\nQ: 3 5 |\n[fenye]"
    )
    assert (piece.title, piece.subtitles, piece.credits) == ("茉莉花", ("<b>Jasmine</b>",), ("江苏民歌",))
    assert (piece.bars[0].fifths, piece.bars[0].metre) == (-3, Metre(2, 4))
    assert (piece.tempos, piece.tempo_text) == ((Tempo(0, 72),), "中速")


@pytest.mark.parametrize("key", ["D: bB", "D: Bb", "d:B$", "D: ♭B", "1=bB", "1＝降B", "D: 1=B♭", "6=G", "D: Gm"])
def test_key_is_read_as_people_write_it(key):
    assert score(f"{key}\nQ: 1 2 3 4 |").bars[0].fifths == -2


def test_key_metre_and_tempo_may_share_a_line():
    piece = score("小星星\n1=D 6/8 ♩.=60\n1. 5. | 6. 5. |")
    assert (piece.title, piece.bars[0].metre, piece.tempos) == ("小星星", Metre(6, 8), (Tempo(0, 90),))


@pytest.mark.parametrize(
    "typed",
    [
        "Ｄ：Ｄ\nＰ：２／４\nＱ：（１，／　２＇／）　３．／　４＃／／｜５　－｜｜",
        "d：D\np：2、4\nq：（1，、 2‘、） 3。、 4#、、 | 5 — ||",
        "\ufeffD: D\r\n\r\nP: 2/4  \r\n\r\n\tQ:(1,/2'/)3./4#//|5-‖\r\n",
        "1=D\r2/4\r(1,/ 2'/) 3/. #4// | 5 - ||",
    ],
)
def test_input_methods_and_line_ends_change_nothing(typed):
    assert score(typed) == score("D: D\nP: 2/4\nQ: (1,/ 2'/) 3/. 4#// | 5 - ||")


def test_padding_and_pasted_spaces_are_plain_spaces():
    assert score("B: Ode\xa0to Joy\0\nQ: 3\xa03 4 5 |\0").title == "Ode to Joy"


def test_metre_is_inferred_when_the_text_names_none():
    assert score("5 | 1 2 3 | 1 2 3 | 1 -").bars[0].metre == Metre(3, 4)


def test_mixed_metre_gives_each_bar_the_one_that_fits():
    assert [bar.metre.beats for bar in score("P: 2/4 3/4\nQ: 1 2 | 1 2 3 | 1 - |").bars] == [2, 3, 2]


def test_lengths():
    assert lengths("1 1/ 1// 1. 1/.. 1 - - 1 -. 1{7/12} 0/ 9 -") == "1 1/2 1/4 3/2 7/8 3 5/2 7/12 1/2 2"


def test_hidden_rest_leaves_a_gap_and_nine_is_unpitched():
    assert [(note.onset // QUARTER, note.unpitched) for note in notes("0 8 - 9 X")] == [(0, 0), (3, 1), (4, 1)]


def test_accidental_lasts_for_its_bar_and_octave():
    assert pitches("4# 4 4' 4= 4 7$ | 7 b7 1## 1,$") == [66, 66, 77, 65, 65, 70, 71, 70, 62, 47]


def test_tie_carries_an_accidental_over_the_barline():
    assert pitches("(4# | 4) 4 | 5#_ | 5 5# | - 5") == [66, 66, 65, 68, 68, 68, 68, 67]


def test_microtone():
    assert notes("4{+50} 7${-25}")[1].tones == (Tone(69.75, -1.25),)


@pytest.mark.parametrize("music", ["(5 5) 5", "5_ 5 5", "5 ~ 5 5", "5 | - 5", "(5 - | 5) 5"])
def test_ties(music):
    assert [(note.tones[0].tied, note.slurs_opened) for note in notes(music)] == [(True, 0), (False, 0), (False, 0)]


@pytest.mark.parametrize(
    ("music", "ends"),
    [
        ("(s5 5)", [(1, 0), (0, 1)]),
        ("(5 6 5)", [(1, 0), (0, 0), (0, 1)]),
        ("(1 (2) 3)", [(1, 0), (1, 1), (0, 1)]),
        ("((1 2) 3)", [(2, 0), (0, 1), (0, 1)]),
        ("(y1 (2 3 y) 4)", [(0, 0), (1, 0), (0, 0), (0, 1)]),
        ("5[(6])", [(1, 0), (0, 1)]),
    ],
)
def test_slurs(music, ends):
    assert [(note.slurs_opened, note.slurs_closed) for note in notes(music)] == ends
    assert not any(note.tones[0].tied for note in notes(music))


@pytest.mark.parametrize(
    ("music", "ratio", "sounding"),
    [
        ("(y1/ 2/ 3/)", (3, 2), "1/3 1/3 1/3"),
        ("(y1 2/)", (3, 2), "2/3 1/3"),
        ("(y1/ 2// 3// 4/)", (3, 2), "1/3 1/6 1/6 1/3"),
        ("(y1/ 2/)", (2, 3), "3/4 3/4"),
        ("(y1 2 3 4 5)", (5, 4), "4/5 4/5 4/5 4/5 4/5"),
        ("(y5:3 1 - - 2 -)", (5, 3), "9/5 6/5"),
    ],
)
def test_tuplets(music, ratio, sounding):
    assert lengths(music) == sounding
    assert [note.tuplet for note in notes(music)[:2]] == [Tuplet(*ratio, first=True), Tuplet(*ratio)]


def test_tuplet_that_ticks_cannot_divide_still_fills_its_beat():
    assert sum(note.duration for note in notes("(y" + "1//// " * 17 + ")")) == QUARTER


def test_grace_notes_share_the_onset_of_their_note():
    found = [(note.onset // QUARTER, note.duration, note.grace, len(note.tones)) for note in notes("1 5[6 [1 3]][h3]")]
    assert found[1:] == [(1, 0, "before", 1), (1, 0, "before", 2), (1, QUARTER, None, 1), (1, 0, "after", 1)]


def test_chord_has_its_own_ties_and_fingers():
    chord, _ = notes("[5&5 1_&1 3]/&payin [1 4]")
    assert chord.tones == (Tone(60, tied=True, finger=1), Tone(64), Tone(67, finger=5))
    assert (chord.duration, chord.marks) == (QUARTER // 2, (Mark.ARPEGGIO,))


@pytest.mark.parametrize("mark", Mark)
def test_every_mark_can_be_written_by_each_of_its_names(mark):
    names = (mark.value, *MARK_NAMES[mark])
    assert [note.marks for note in notes(" ".join(f"5&{name}" for name in names))] == [(mark,)] * len(names)


def test_hairpins_words_and_layout_signs():
    first, second = notes('1&zkh<+"慢，\\"x\\"\\u0021"~2 -!&ykh"\\p:"')
    assert (first.marks, first.text) == ((Mark.CRESCENDO,), '慢，"x"!')
    assert (second.marks, second.text) == ((Mark.HAIRPIN_END,), "p:")


def test_changes_of_key_metre_and_tempo():
    piece = score('P: 2/4\nQ: 1 1"j:60" |"p:3/4""1=G" 1 1 1 |"j:80@1/2" 1 - - |\nD: F\nP: 1/4\nQ: 1 |')
    assert [(bar.fifths, bar.metre.beats) for bar in piece.bars] == [(0, 2), (1, 3), (1, 3), (-1, 1)]
    assert piece.tempos == (Tempo(QUARTER, 60), Tempo(11 * QUARTER // 2, 80))
    assert [note.tones[0].pitch for note in piece.parts[0].lines[0].notes] == [60, 60, 67, 67, 67, 67, 65]


@pytest.mark.parametrize(
    ("music", "order"),
    [
        ("1 |: 2 :|: 3 :| 4", (1, 2, 2, 3, 3, 4)),
        ("||: 1 :||x3 2", (1, 1, 1, 2)),
        ('|: 1 |["1.2." 2 :|]["3." 3 |]/ 4', (1, 2, 1, 2, 1, 3, 4)),
        ('|: 1 |["1" 2 |\nQ: | 3 :|["结束句" 4 ||', (1, 2, 3, 1, 4)),
        ("1 |&fine 2 ||&dc", (1, 2, 1)),
        ("1 |&hs 2 |&ty 3 ||&ds&ty 4", (1, 2, 3, 2, 4)),
    ],
)
def test_repeats_and_road_map(music, order):
    assert play_order(score(f"P: 1/4\nQ: {music}")).positions == order


def test_barline_styles_and_signs():
    bars = score("P: 1/4\nQ: 1 |/ 1 |* 1 ||/&tocoda&coda 1 :| |: 1 ||").bars
    assert [bar.barline for bar in bars] == ["hidden", "hidden", "double", "single", "final"]
    assert [bar.signs for bar in bars[2:4]] == [(Sign.TO_CODA,), (Sign.CODA,)]


def test_chinese_words_take_a_note_each():
    assert words("1 2 - 0 3 | - 4 5", '"1."“好一@朵~儿，花！”啊') == ["“好", "一", "", "朵儿，", "", "花！”", "啊"]


def test_english_words_are_cut_at_spaces_and_hyphens():
    expected = ["Twin-", "kle,", "lit-", "", "tle", "don't", "of the", "a}@-", "é"]
    assert words("1 " * 9, r"Twin-kle, lit - @ tle/don't of~the {a\}@}- é") == expected


def test_verses_are_numbered_from_the_line_of_music():
    grace, main = notes('1[2"c3:la-"]\nC: 一\nC:\nC: 三')
    assert (grace.lyrics, main.lyrics) == ((Syllable("la", 3, True),), (Syllable("一"), Syllable("三", 3)))


def test_parts_hands_and_voices():
    piece = score('Q2"伴奏": 1 |\nQ2.2: 2 |\nQ2L: 3 |\nQ2S3: 4 |\nQ1"女声": 5 |\nQ3: 1托 |\nQ4&guzheng: 1 |')
    assert [(part.name, part.instrument, [line.staff for line in part.lines]) for part in piece.parts] == [
        ("女声", "voice", [1]),
        ("伴奏", "piano", [1, 1, 2, 3]),
        ("", "guzheng", [1]),
        ("", "guzheng", [1]),
    ]


@pytest.mark.parametrize(
    ("text", "onsets"),
    [
        ("Q1: 1 |\nQ2: 3 |\nQ1: 1 |\nQ2: 3 |", [0, 1]),
        ("Q1: 1 |\nQ1: 1 |\nQ2: 3 |\nQ2: 3 |", [0, 1]),
        ("Q1: 1 | 1 |\nQ1: 1 |\nQ2: 3 |\nQ1: 1 |", [2]),
    ],
)
def test_voices_line_up_however_they_are_laid_out(text, onsets):
    assert [note.onset // QUARTER for note in score(f"P: 1/4\n{text}").parts[1].lines[0].notes] == onsets


def test_spans_point_into_the_text_as_typed():
    text = "B: 𝄞\r\nＱ：５，／[6] [1 3]/ 2 - -&yc |"
    reading = read_jianpu(text)
    assert reading.jianpu == text
    assert [text[slice(*reading.spans[NoteId(0, 0, note)])] for note in range(4)] == ["6", "５，／", "[1 3]/", "2 - -"]
