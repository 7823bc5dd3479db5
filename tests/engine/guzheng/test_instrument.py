import pytest

from mused_engine.errors import InputError
from mused_engine.guzheng.instrument import TUNINGS, tuning_named, tuning_of
from mused_engine.score.formats import read_jianpu_score
from tests.engine.fingering.playability import open_pitch


@pytest.mark.parametrize("name", ["D", "G", "C", "F", "Bb", "A"])
def test_each_tuning_moves_the_bridges_that_players_move(name):
    assert list(TUNINGS[name].open_pitches) == [open_pitch(name, string) for string in range(1, 22)]


@pytest.mark.parametrize(
    ("pitch", "place"),
    [(62, (11, 0)), (67, (9, 1)), (73, (7, 2)), (38, (21, 0)), (89, (1, 3)), (62.5, (11, 0.5)), (37, None), (90, None)],
)
def test_a_pitch_is_on_the_nearest_string_below_it(pitch, place):
    assert TUNINGS["D"].find(pitch) == place


@pytest.mark.parametrize(("pitch", "code"), [(37, "note_below_guzheng"), (90, "note_above_guzheng")])
def test_a_note_beyond_the_strings_names_its_bar(pitch, code):
    with pytest.raises(InputError, match="Bar 7") as raised:
        TUNINGS["D"].place(pitch, bar=7)
    assert (raised.value.notice.code, raised.value.notice.params["bar"]) == (code, 7)


@pytest.mark.parametrize("typed", ["Bb", "bB", " 1 = ♭B", "B♭", "降B调", "B flat major", "１＝ｂＢ"])
def test_tunings_are_named_as_people_type_them(typed):
    assert tuning_named(typed).name == "Bb"


@pytest.mark.parametrize("typed", ["E", "B", "F#", "D minor"])
def test_other_keys_are_refused_with_the_choices(typed):
    with pytest.raises(InputError, match="D, G, C, F, Bb, A"):
        tuning_named(typed)


@pytest.mark.parametrize(
    ("signature", "notes", "key", "name"),
    [
        ("G", "1 2 3 5", None, "G"),
        ("G", "1 2 3 5", "d调", "D"),
        ("D", "4 5 7 4", None, "D"),  # a drill of pressed notes
        ("C", "1 2 3 4 | 5 6 7 1'", None, "C"),
        ("C", "5 6 7 2' | 3' 2' 7 5", None, "G"),  # no signature, and G's open strings
        ("C", "2 3 #4 5 | 6 7 #1' 2'", None, "D"),
        ("E", "1 2 3 5 | 6 5 3 1", None, "A"),
    ],
)
def test_the_key_signature_gives_the_tuning_unless_it_plainly_does_not_fit(signature, notes, key, name):
    score = read_jianpu_score(f"D: {signature}\nP: 4/4\nQ: {notes} |").score
    assert tuning_of(score, key).name == name
