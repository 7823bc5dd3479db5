import pytest
from msgspec.structs import replace

from mused_engine.fingering.finger import finger
from mused_engine.fingering.result import Lock, with_fingering
from mused_engine.score.model import Line, Part
from tests.engine.fingering.pieces import piece, tones


def fingers(score, **options):
    return "".join(str(tone.finger or "-") for tone in tones(score, "piano", **options))


def test_five_finger_position_in_both_hands():
    score = piece("1 2 3 4 | 5 4 3 2 | 1 - - -", "1, 2, 3, 4, | 5, 4, 3, 2, | 1, - - -", key="C")
    assert fingers(score) == "123454321" + "543212345"


def test_a_scale_passes_the_thumb_under():
    assert fingers(piece("1/ 2/ 3/ 4/ 5/ 6/ 7/ 1'/", key="C")) in {"12312345", "12341234"}


@pytest.mark.parametrize("method", ["bilstm", "hmm"])
def test_an_octave_takes_the_thumb_and_the_little_finger(method):
    assert fingers(piece("[1 1'] - - -", "[1,, 1,] - - -", key="C"), method=method) == "15" + "51"


def test_the_rest_follows_a_locked_finger():
    score = piece("3 4 5 -", key="C")
    assert fingers(score, locked={"0.0.0": Lock(fingers=(1,))}) == "123"
    assert fingers(score, locked={"0.0.2": Lock(fingers=(5,))}) == "345"


def test_a_sixth_key_in_one_hand_is_reported():
    fingering = finger(piece("[1 2 3 4 5 6] - - -", key="C"), instrument="piano")
    assert [tone.finger for tone in fingering.notes[0].tones] == [1, None, 2, 3, 4, 5]
    assert [notice.code for notice in fingering.notices] == ["chord_out_of_reach"]


def test_of_two_tracks_the_first_is_the_right_hand():
    score = piece("1, - - -", "1' - - -", key="C")
    tracks = tuple(Part((Line(line.notes),), instrument="piano") for line in score.parts[0].lines)
    assert [(tone.pitch, tone.hand) for tone in tones(replace(score, parts=tracks), "piano")] == [
        (48, "right"),
        (72, "left"),
    ]


def test_a_song_is_fingered_for_its_accompanist_alone():
    song, accompaniment = piece("1 2 3 4"), piece("[1 3] - - -", "1, - - -")
    score = replace(song, parts=song.parts + accompaniment.parts)
    fingered = with_fingering(score, finger(score, instrument="piano"))
    assert fingered.parts[0] == song.parts[0]
    assert all(tone.finger for line in fingered.parts[1].lines for tone in line.notes[0].tones)
