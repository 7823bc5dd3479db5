import pytest

from mused_engine.errors import InputError
from mused_engine.fingering.finger import finger
from mused_engine.fingering.result import Lock, with_fingering
from mused_engine.fingering.trained import shipped_weights
from mused_engine.score.formats import read_score, write_score
from mused_engine.score.model import Mark
from tests.engine.fingering.pieces import piece, strokes, tones


@pytest.mark.parametrize("method", ["bilstm", "hmm", "rules"])
@pytest.mark.parametrize(
    ("notes", "expected"),
    [
        ("5,/ 5/ 3/ 5/ 5, 5", "gou tuo mo tuo gou tuo"),
        ("2/ 3// 3// [5, 5] 3 2", "mo tuo pi dacuo dacuo tuo tuo"),
        ("3/ 2/ 1/ 6,/ 5, -", "tuo tuo tuo tuo tuo"),
    ],
)
def test_every_method_knows_the_standard_figures(method, notes, expected):
    assert strokes(piece(notes), method=method) == expected


def test_four_and_seven_are_pressed_on_the_strings_below():
    assert [(tone.string, tone.pressed) for tone in tones(piece("5 4 3 7,"))] == [(8, 0), (9, 1), (9, 0), (12, 2)]


def test_a_chosen_tuning_transposes_nothing():
    assert [(tone.pitch, tone.string, tone.pressed) for tone in tones(piece("4 3 - -"), key="G")[:2]] == [
        (67, 9, 0),
        (66, 10, 2),
    ]


def test_chords_are_fingered_by_their_shape():
    assert strokes(piece("[3 5] [1 1'] [1, 3, 5, 1]&payin 0")) == "xiaocuo xiaocuo dacuo dacuo da gou mo tuo"


def test_gestures_keep_their_signs_and_glissandi_their_direction():
    assert strokes(piece("5&yaozhi 5&lunzhi 1,&shanggua 1'&xiagua")) in {
        "tremolo lunzhi gou tuo",
        "tremolo lunzhi mo tuo",
    }


def test_a_carried_stroke_keeps_the_finger():
    assert [(tone.finger, tone.stroke) for tone in tones(piece("1&mo 2&lian 3&lian 0"))] == [
        (2, "mo"),
        (2, "lian"),
        (2, "lian"),
    ]


def test_written_marks_are_kept_even_against_the_masks():
    score = piece("5//&ti 5//&ti 5/&4 [1 1']&xiaocuo [1&4 3 5] [3 5]&tuo")
    assert [tone.finger for tone in tones(score)] == [3, 3, 4, 2, 1, 4, 2, 1, 1, 1]
    assert [note.given for note in finger(score, instrument="guzheng").notes] == [True, True, True, True, False, True]


def test_a_lock_replaces_the_written_stroke_and_the_rest_is_fingered_around_it():
    score = piece("3//&tuo 3// 2/ 1 - -")
    assert strokes(score).startswith("tuo pi")
    relocked = strokes(score, locked={"0.0.0": Lock(Mark.MO), "9.9.9": Lock(Mark.MO)})
    assert relocked.startswith("mo tuo")


def test_a_tied_note_is_not_struck_again():
    score = piece("0 0 0 (5 | 5) 3 2 1")
    fingering = finger(score, instrument="guzheng")
    assert [note.tones[0].held for note in fingering.notes] == [False, True, False, False, False]
    assert [len(note.marks) for note in with_fingering(score, fingering).parts[0].lines[0].notes[3:6]] == [1, 0, 1]


def test_the_right_hand_takes_the_bass_while_the_left_presses():
    played = tones(piece("4 5 - -", "1 1, - -"))
    assert [(tone.pitch, tone.hand) for tone in played] == [(67, "right"), (69, "right"), (62, "right"), (50, "left")]


@pytest.mark.parametrize(
    ("right", "left", "code"),
    [
        ("1 - - - | 1,,, 1 - -", None, "note_below_guzheng"),
        ("1 - - - | [3 4] 1 - -", None, "string_needed_twice"),
        ("1 - - - | 4' 1 - -", "0 0 0 0 | 1,, - - -", "left_hand_busy"),
        ("1 - - - | [1,, 1 1''] 1 - -", None, "chord_out_of_reach"),
    ],
)
def test_a_note_that_cannot_be_played_is_reported_and_the_rest_is_fingered(right, left, code):
    fingering = finger(piece(right, left), instrument="guzheng")
    assert [(notice.code, notice.params["bar"]) for notice in fingering.notices] == [(code, 2)]
    [unplayed] = [note for note in fingering.notes for tone in note.tones if tone.finger is None]
    assert (unplayed.doubtful, unplayed.probability) == (True, 0)


@pytest.mark.parametrize("suffix", [".jps", ".musicxml"])
def test_a_printed_fingering_is_read_back_as_it_was_proposed(suffix):
    score = piece("5,/ 5/ 3/ 5/ [1 1'] [1 3 5] | 4&yaozhi - 3// 3// 2/ 1")
    printed = write_score(with_fingering(score, finger(score, instrument="guzheng")), suffix)
    assert tones(read_score(printed, f"piece{suffix}").score, method="hmm") == tones(score)


@pytest.mark.parametrize(
    ("notes", "options", "code"),
    [
        ("0 0 0 0", {}, "nothing_to_finger"),
        ("1 2 3 5", {"instrument": "piano", "method": "rules"}, "unknown_fingering_method"),
        ("1 2 3 5", {"weights": b"not weights"}, "fingering_bad_weights"),
        ("1 2 3 5", {"weights": shipped_weights("piano")}, "fingering_bad_weights"),
        ("1 2 3 5", {"locked": {"0.0.0": Lock(Mark.FERMATA)}}, "fingering_bad_lock"),
    ],
)
def test_refusals_name_the_cause(notes, options, code):
    with pytest.raises(InputError) as raised:
        finger(piece(notes), **{"instrument": "guzheng", **options})
    assert raised.value.notice.code == code


@pytest.mark.parametrize("method", ["bilstm", "rules"])
def test_a_rising_run_is_doubtful_and_an_octave_is_not(method):
    def doubts(notes):
        return [note.doubtful for note in finger(piece(notes), instrument="guzheng", method=method).notes]

    assert any(doubts("6,/ 1/ 2/ 3/ 5/ 6/ 1'"))
    assert not any(doubts("5, 5 1 1'"))
