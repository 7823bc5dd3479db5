import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.score.formats import read_score
from mused_engine.score.jianpu.reader import read_jianpu
from mused_engine.score.jianpu.source import MAX_WARNINGS

START = "P: 2/4\r\n\r\nQ: 1 2 | "


def refusal(text):
    with pytest.raises(InputError) as caught:
        read_jianpu(text)
    return caught.value.notice


@pytest.mark.parametrize(
    ("music", "code"),
    [
        ("[1 3 | 5 -", "jianpu_open_bracket"),
        ('1"slow 2 |', "jianpu_open_quote"),
        ("(y1 2 3 |", "jianpu_open_tuplet"),
        ('"d:H" 1 2', "jianpu_bad_key"),
        ('"p:3/5" 1 2', "jianpu_bad_metre"),
        ('"j:0" 1 2', "jianpu_bad_tempo"),
        ("1 2 :|x1000000000000", "jianpu_bad_repeat"),
        ('["1-999" 1 2', "jianpu_bad_repeat"),
        ('1 2"1=G"', "jianpu_key_inside_bar"),
        ("1'''''' 2", "jianpu_pitch_range"),
        ("1{9999}", "jianpu_note_length"),
        ("1{0}", "jianpu_note_length"),
        ("(" * 20, "jianpu_too_many_open"),
        ("1" + "&f" * 200, "jianpu_crowded_note"),
    ],
)
def test_error_names_line_bar_and_cause(music, code):
    notice = refusal(START + music)
    assert (notice.code, notice.params["line"], notice.params["bar"]) == (code, 3, 2)
    assert notice.params["offset"] >= len(START)
    assert notice.message.startswith("Line 3, bar 2: ")


@pytest.mark.parametrize(
    ("music", "code"),
    [
        ("1 2 3 | 1 2", "jianpu_bar_length"),
        ("1", "jianpu_bar_length"),
        ("1&abc 2", "jianpu_unknown_sign"),
        ("{bz 3 4} 1 2", "jianpu_unknown_sign"),
        ("(1 2", "jianpu_open_slur"),
        ("1 2)", "jianpu_unopened_slur"),
        ("1_ 2", "jianpu_loose_tie"),
        ("1 [2]", "jianpu_thin_chord"),
    ],
)
def test_warning_names_line_bar_and_cause(music, code):
    (warning,) = read_jianpu(START + music).warnings
    assert (warning.code, warning.params["line"], warning.params["bar"]) == (code, 3, 2)


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("C: 一二三", "jianpu_extra_lyrics"),
        ("to be sung softly", "jianpu_unknown_line"),
        ("I: tuba", "jianpu_unknown_instrument"),
    ],
)
def test_line_that_cannot_be_used_is_a_warning(line, code):
    assert [(warning.code, warning.params["line"]) for warning in read_jianpu(f"{START}\n{line}").warnings] == [
        (code, 4)
    ]


def test_voice_that_stops_early_is_a_warning():
    (warning,) = read_jianpu("P: 1/4\nQ1: 1 | 2 | 3 |\nQ2: 1 | 2 |").warnings
    assert (warning.code, warning.params["line"], warning.params["bar"]) == ("jianpu_short_voice", 3, 2)


@pytest.mark.parametrize("music", ["5 | 1 2 3 | 1 - ||", "5 | 1 2 3 ||", "1 2 3 | 1 - :|: 5 | 1 2 3 | 1 - :|"])
def test_pickup_and_its_complement_are_not_wrong(music):
    assert read_jianpu(f"P: 3/4\nQ: {music}").warnings == ()


def test_warnings_are_capped():
    warnings = read_jianpu("Q: " + "1? 2 3 4 | " * 80).warnings
    assert (len(warnings), warnings[-1].params) == (MAX_WARNINGS + 1, {"count": 80 - MAX_WARNINGS})


@pytest.mark.parametrize(
    "text",
    [
        "",
        "B: 只有标题",
        "Dear class,\nthe test is on 3 May, in room 12.",
        "今天 3 点上课，请带 2 本书。",
        "Q: What is 2 and 2?\nA: It is 4.",
        "id,score\n1,75\n2,63",
        "| name | age |\n| 1 | Anna |",
        "2024-01-05",
        "X:1\nT:Reel\nM:4/4\nQ:1/4=120\nK:D\nDFAF dFAF|GBdB gBdB|",
    ],
)
def test_other_text_is_refused(text):
    assert refusal(text).code == "not_jianpu"


@pytest.mark.parametrize(
    ("text", "code"),
    [
        pytest.param("Q: " + "1 2 3 4 | " * 25_001, "too_many_notes", id="notes"),
        pytest.param("#\n" * 60_000, "jianpu_too_many_signs", id="lines"),
        pytest.param("Q: " + "1" * 2_000_000, "jianpu_line_too_long", id="line"),
        pytest.param(" " * 11_000_000, "score_too_large", id="size"),
    ],
)
def test_text_past_a_limit_is_refused(text, code):
    assert refusal(text).code == code


def test_file_whose_repeats_unfold_past_the_limit_is_refused():
    with pytest.raises(InputError, match="100,000 notes"):
        read_score(b"Q: |: " + b"1 2 3 4 | " * 300 + b":|x99", "round.jps")


SIGNS = """
    1 5 7 0 8 9 - / . ' , # $ = _ ~ ( (y (s (y5:4 ) y) s) [ [h ] | || |: :| |/ :|x3 < ! &1 &tuo &ty &ds &hs
    ["1" "p:3/4" "1=F#" "j:60" "c:la" " \\ {0} {1/3} {+50} { 好 @ ² ſ
"""
PIECES = [*SIGNS.split(), *"   \n", *(f"\n{label}: " for label in ("Q", "Q2", "QL", "C", "D", "J", "P", "İ"))]


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=25).map("".join))
def test_any_text_gives_a_sound_score_or_a_message(music):
    text = f"Q: 1 {music}"
    try:
        reading = read_jianpu(text)
    except InputError:
        return
    bars = reading.score.bars
    assert [bar.onset for bar in bars] == [0, *(bar.end for bar in bars[:-1])]
    for (part, line, index), (start, end) in reading.spans.items():
        notes = reading.score.parts[part].lines[line].notes
        note = notes[index]
        assert 0 <= start < end <= len(text)
        assert any(bar.onset <= note.onset and note.onset + note.duration <= bar.end for bar in bars)
        assert all(later.onset >= note.onset + note.duration for later in notes[index + 1 :] if not later.grace)
        assert note.duration > 0 or note.grace
