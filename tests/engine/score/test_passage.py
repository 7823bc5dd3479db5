import pytest

from mused_engine.errors import InputError
from mused_engine.score.model import Line, Part, Syllable, Tempo
from mused_engine.score.passage import find_part, passage_of
from tests.engine.score.small_scores import note, part, score

A_NOTE_A_BAR = part(*(note(4 * bar, 4, 60 + bar) for bar in range(4)))
REPEATED = score(A_NOTE_A_BAR, bars=({}, {"repeat_start": True}, {"repeat_times": 2}, {}), tempos=(Tempo(0, 120),))
CHOIR = score(
    part(note(0, 2, 48), note(2, 2, 48), name="Piano", instrument="piano"),
    part(note(0, 2, 64, 67, lyrics=(Syllable("la"),)), note(2, 2, 65, lyrics=(Syllable("la"),)), name="Women"),
    part(note(0, 4, 55), name="Tenor"),
    part(note(0, 4, 52), name="Tenor"),
    part(note(0, 4, 43), name="男低音"),
)


def code_of(call, *arguments, **options):
    with pytest.raises(InputError) as raised:
        call(*arguments, **options)
    return raised.value.notice.code


@pytest.mark.parametrize(
    ("bars", "played"),
    [(None, [1, 2, 3, 2, 3, 4]), ((2, 3), [2, 3, 2, 3]), ((1, 2), [1, 2]), ((3, 4), [3, 4]), ((2, 2), [2])],
)
def test_a_range_of_bars_repeats_only_what_lies_inside_it(bars, played):
    assert passage_of(REPEATED, bars=bars).bars.tolist() == played


def test_seconds_count_from_the_range_at_the_set_speed_and_beats_from_the_piece():
    passage = passage_of(REPEATED, bars=(3, 4), speed=0.5)

    assert passage.ids == ("0.0.2", "0.0.3")
    assert passage.onsets_beats.tolist() == [16, 20]
    assert passage.onsets_s.tolist() == pytest.approx([0, 4])
    assert passage.durations_s.tolist() == pytest.approx([4, 4])


def test_chords_are_kept_unless_a_line_is_chosen():
    assert passage_of(CHOIR, part=1).pitches.tolist() == [64, 67, 65]
    upper, lower = (passage_of(CHOIR, part=1, line=line) for line in (0, 1))
    assert (upper.pitches.tolist(), lower.pitches.tolist()) == ([67, 65], [64, 65])
    assert upper.ids == lower.ids == ("1.0.0", "1.0.1")


def test_a_second_voice_borrows_the_notes_that_it_shares_with_the_first():
    voices = Part((Line((note(0, 2, 67), note(2, 2, 65))), Line((note(0, 2, 64),))))
    assert passage_of(score(voices), line=1).ids == ("0.1.0", "0.0.1")


def test_a_passage_that_is_not_there_is_refused():
    assert code_of(passage_of, REPEATED, bars=(3, 5)) == "bars_out_of_range"
    assert code_of(passage_of, REPEATED, bars=(3, 2)) == "bars_out_of_range"
    assert code_of(passage_of, REPEATED, part=1) == "part_out_of_range"
    assert code_of(passage_of, REPEATED, line=1) == "line_out_of_range"
    assert code_of(passage_of, REPEATED, speed=0) == "passage_bad_speed"
    assert code_of(passage_of, score(part(note(0, 4, 60)), bars=({}, {})), bars=(2, 2)) == "passage_empty"


@pytest.mark.parametrize(
    ("name", "found"),
    [
        (None, (1, None)),
        (" WOMEN ", (1, None)),
        ("women：2", (1, 1)),
        ("4", (3, None)),
        ("2:1", (1, 0)),
        ("男低", (4, None)),
    ],
)
def test_a_part_is_found_by_name_or_number(name, found):
    assert find_part(CHOIR, name) == found


def test_an_unknown_or_shared_name_lists_the_choices():
    assert [code_of(find_part, CHOIR, name) for name in ("tenor", "6", "Women:3", "Women:0")] == [
        "part_ambiguous",
        "part_unknown",
        "line_out_of_range",
        "line_out_of_range",
    ]
    with pytest.raises(InputError, match="1 Piano, 2 Women, 3 Tenor, 4 Tenor, 5 男低音"):
        find_part(CHOIR, "Alto")
