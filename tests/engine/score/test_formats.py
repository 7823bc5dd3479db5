import pytest

from mused_engine.errors import InputError
from mused_engine.score.formats import read_score, write_score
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
