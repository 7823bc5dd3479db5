import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.score.model import QUARTER, Sign, Tempo
from mused_engine.score.playing import perform, play_order
from mused_engine.score.reading import NoteId
from tests.engine.score.small_scores import heard, note, part, score


def bar(text):
    """Such as "|: segno", "1 :|" or "x3"."""
    words = text.split()
    return {
        "repeat_start": "|:" in words,
        "repeat_times": next((int(word[1:]) for word in words if word[0] == "x"), 2 * (":|" in words)),
        "endings": tuple(int(word) for word in words if word.isdigit()),
        "signs": tuple(sign for sign in Sign if sign.value in words),
    }


def road_map(text, *parts, **fields):
    return score(*parts, bars=[bar(each) for each in text.split(",")], **fields)


@pytest.mark.parametrize(
    ("bars", "order"),
    [
        ("x3,", "1112"),
        (",|:,:|,", "123234"),
        (":|,,:|", "112323"),
        ("|:,|: :|,:|", "12231223"),
        (",1 :|,2,", "12134"),
        (",1,:|,2,", "123145"),
        (",1 2 :|,3", "121213"),
        (",1 :|,2,2 :|,3,", "12134156"),
        (",1 :|,2,,1 :|,2", "12134546"),
        ("|:,|: :|,1 :|,2", "12231224"),
        (":|,fine,da_capo", "112312"),
        (",fine,|:,:| da_capo", "12343412"),
        (",segno,to_coda,dal_segno,coda,", "12342356"),
        (",|: segno to_coda,1 :|,2 dal_segno,coda,", "12324256"),
        (",1 :|,2 fine,da_capo", "1213413"),
        (",1 da_capo,2", "1213"),
        ("to_coda,da_capo,|: coda,:|", "1213434"),
        (",coda,da_capo,coda", "12314"),
        ("segno,dal_segno,segno,dal_segno", "12123434"),
    ],
)
def test_the_road_map_is_followed(bars, order):
    found = play_order(road_map(bars))
    assert ("".join(map(str, found.positions)), found.warnings) == (order, ())


@pytest.mark.parametrize(
    ("bars", "order", "code", "named"),
    [
        ("segno,to_coda,dal_segno", "123123", "coda_missing", 2),
        (",dal_segno,", "123", "segno_missing", 2),
        (",da_capo,coda", "12123", "to_coda_missing", 3),
        (",|:,", "123", "repeat_not_closed", 2),
        (",1,2,", "124", "bar_never_played", 3),
    ],
)
def test_an_unclear_road_map_names_the_bar(bars, order, code, named):
    found = play_order(road_map(bars))
    assert "".join(map(str, found.positions)) == order
    assert [(warning.code, warning.params) for warning in found.warnings] == [(code, {"bar": named})]


def test_endless_repeats_are_refused():
    with pytest.raises(InputError, match="100,000 bars"):
        play_order(road_map("|:,|: x1000000000,x1000000000"))
    with pytest.raises(InputError, match="100,000 notes"):
        play_order(road_map("x60000", part(note(0, 4, 60, 64))))


@given(st.lists(st.sets(st.sampled_from(["|:", ":|", "1", "2", "3", *Sign]), max_size=3), min_size=1, max_size=9))
def test_any_road_map_ends_and_plays_every_bar_or_warns(bars):
    found = play_order(score(bars=[bar(" ".join(sorted(words))) for words in bars]))
    assert set(found.positions) == set(range(1, len(bars) + 1)) or found.warnings


def test_ties_merge_and_only_pitched_notes_sound():
    notes = (note(0, 0, 62, grace="before"), note(0, 2, 60), note(2, 2, 64, 67, tied=True), note(4, 1, 64))
    piece = road_map(",", part(*notes, note(5, 1), note(6, 2, unpitched=True)))
    assert heard(piece) == [(0, 0, 62), (0, 2, 60), (2, 2, 67), (2, 3, 64)]
    assert perform(piece).parts[0][2].id == NoteId(0, 0, 2)


def test_a_tie_holds_only_into_the_ending_that_continues_it():
    piece = road_map(",1 :|,2", part(note(0, 4, 60, tied=True), note(4, 4, 60), note(8, 4, 62)))
    assert heard(piece) == [(0, 8, 60), (8, 4, 60), (12, 4, 62)]


def test_a_repeat_goes_back_to_the_earlier_tempo():
    performance = perform(road_map(",:|", tempos=(Tempo(0, 60), Tempo(6 * QUARTER, 120))))
    assert [tempo.bpm for tempo in performance.tempos] == [60, 120, 60, 120]
    assert performance.seconds([bar.onset for bar in performance.bars]) == pytest.approx([0, 4, 7, 11])
    assert performance.seconds(performance.duration) == pytest.approx(14)
