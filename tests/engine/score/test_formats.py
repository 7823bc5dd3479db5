import pytest

from mused_engine.errors import InputError
from mused_engine.score.formats import read_score, write_score
from mused_engine.score.model import Score
from mused_engine.score.reading import MAX_SCORE_BYTES
from tests.engine.score.small_scores import heard, midi, note, part, played, score


@pytest.mark.parametrize("name", ["a.mid", "A.KAR", "a.txt", "download"])
def test_midi_is_known_by_its_content(name):
    assert heard(read_score(midi(played([(0, 1, 60)])), name).score) == [(0, 1, 60)]


def test_jianpu_is_read_in_any_encoding_with_its_road_map_warnings():
    reading = read_score("B: 茉莉花\nD: C\nP: 4/4\nQ: 1 2 3 4 |: 5 - - - |\n".encode("gbk"), "歌.JPS")
    assert reading.score.title == "茉莉花"
    assert [pitch for _, _, pitch in heard(reading.score)] == [60, 62, 64, 65, 67]
    assert [warning.code for warning in reading.warnings] == ["repeat_not_closed"]


@pytest.mark.parametrize(
    ("size", "name", "code"),
    [
        (0, "a.mid", "score_empty"),
        (MAX_SCORE_BYTES + 1, "a.mid", "score_too_large"),
        (9, "a.pdf", "score_kind_unknown"),
    ],
)
def test_what_cannot_be_a_score_is_refused(size, name, code):
    with pytest.raises(InputError) as caught:
        read_score(bytes(size), name)
    assert caught.value.notice.code == code


def test_the_suffix_chooses_what_is_written():
    piece = score(part(note(0, 4, 60)))
    assert write_score(piece, ".MID").startswith(b"MThd")
    with pytest.raises(InputError, match=r"\.pdf"):
        write_score(piece, ".pdf")


@pytest.mark.parametrize(
    "text",
    ["Q: 1{1000} |\n" * 801, "".join(f"Q{voice}: 1\n" for voice in range(500)) + "Q1: 1 |\n" * 400],
    ids=["long notes", "silent voices"],
)
def test_a_small_file_cannot_make_a_vast_sheet(text):
    with pytest.raises(InputError, match="more than 200,000 bars"):
        read_score(text.encode(), "vast.jps")


def test_abc_that_notepad_saved_as_txt_is_read_as_abc():
    assert read_score(b"X:1\r\nT:Reel\r\nQ:1/4=100\r\nK:G\r\nGABc|", "reel.abc.txt").score.title == "Reel"


def test_pasted_octave_dots_and_underlines_read_as_the_typed_signs():
    pasted = read_score("Q: 1\u0307 6\u0323\u0332 5\u0332 |".encode(), "a.jps")
    assert pasted.score == read_score(b"Q: 1' 6,/ 5/ |", "a.jps").score


def test_a_metre_that_jianpu_lacks_is_written_as_free_time():
    time = "<attributes><time><beats>4</beats><beat-type>3</beat-type></time></attributes>"
    note = "<note><pitch><step>D</step><octave>4</octave></pitch><duration>2</duration></note>"
    xml = f"<score-partwise><part><measure>{time}{note}</measure></part></score-partwise>"
    score = read_score(xml.encode(), "a.xml").score

    copy = read_score(write_score(score, ".jps"), "a.jps")

    assert (copy.score.parts[0].lines, copy.warnings) == (score.parts[0].lines, ())


@pytest.mark.parametrize("suffix", [".jps", ".musicxml"])
def test_a_score_with_nothing_in_it_is_written_as_one_empty_bar(suffix):
    assert len(read_score(write_score(Score((), ()), suffix), f"a{suffix}").score.bars) == 1
