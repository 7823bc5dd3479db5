from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.dance.corrections import Corrections, MovementNote, SectionStart
from mused_engine.dance.counts import chart_of
from mused_engine.dance.elements import Elements, Harmony, Rhythm, Span


def found(beats_s, *, metre=4, first_bar=0, sections_s=(0,), duration_s=None):
    beats_s = tuple(map(float, beats_s))
    duration_s = duration_s or beats_s[-1] + 0.5
    tempo = 60 / float(np.median(np.diff(beats_s))) if beats_s else None
    rhythm = Rhythm(beats_s, beats_s[first_bar :: 2 if metre == 6 else metre], tempo, metre, ())
    sections = tuple(Span(*bounds, "A") for bounds in pairwise([*sections_s, duration_s]))
    return Elements(duration_s, rhythm, (), Harmony(None, (), None, None), sections, {}, {})


def at_120(count=32, **options):
    return found(np.arange(count) / 2, **options)


def lines(elements, **corrections):
    eights = chart_of(elements, Corrections(**corrections)).eights
    return [(eight.number, eight.start_s, len(eight.beats_s)) for eight in eights]


def beats(elements, **corrections):
    return [beat for eight in chart_of(elements, Corrections(**corrections)).eights for beat in eight.beats_s]


def test_a_lead_in_is_counted_as_the_end_of_an_eight():
    elements = at_120(18, first_bar=2)
    assert lines(elements) == [(None, 0, 2), (1, 1, 8), (2, 5, 8)]
    assert chart_of(elements, Corrections()).eights[0].first_count == 7


@pytest.mark.parametrize(("metre", "size"), [(2, 8), (3, 6), (4, 8), (6, 8)])
def test_only_triple_time_is_counted_in_sixes(metre, size):
    assert {count for _, _, count in lines(at_120(24, metre=metre))} == {size}


def test_each_section_starts_on_one():
    assert lines(at_120(28, sections_s=(0, 6.2))) == [(1, 0, 8), (2, 4, 4), (3, 6, 8), (4, 10, 8)]


def test_a_teachers_one_outranks_later_guessed_boundaries_but_not_their_own():
    elements = at_120(28, sections_s=(0, 8))
    assert [start_s for _, start_s, _ in lines(elements, ones_s=(2.1,))] == [0, 2, 6, 10]
    own = (SectionStart(0, "A"), SectionStart(8, "B"))
    assert [start_s for _, start_s, _ in lines(elements, ones_s=(2.1,), sections=own)] == [0, 2, 6, 8, 12]


def test_free_time_gets_lines_of_its_own_and_no_beats_when_the_tempo_doubles():
    elements = found([*np.arange(8) / 2, *(30 + np.arange(8) / 2)], sections_s=(0, 15))
    assert lines(elements) == [(1, 0, 8), (None, 4, 0), (None, 15, 0), (2, 30, 8)]
    assert not [beat for beat in beats(elements, tempo_bpm=240) if 4 < beat < 30]


def test_a_mark_in_free_time_has_it_counted_from_there():
    elements = found(12 + np.arange(8) / 2)
    assert lines(elements, ones_s=(4,)) == [(None, 0, 0), (1, 4, 8), (2, 8, 8), (3, 12, 8)]


def test_a_slow_part_is_counted_however_much_faster_the_rest_is():
    assert lines(found([*(1.5 * np.arange(8)), *(12 + np.arange(16) / 4)])) == [(1, 0, 8), (2, 12, 8), (3, 14, 8)]


def test_halving_and_doubling_follow_the_players_drift():
    drifting = np.cumsum(np.linspace(0.52, 0.48, 33))
    elements = found(drifting, first_bar=1)
    assert beats(elements, tempo_bpm=60) == pytest.approx(drifting[1::2])
    assert beats(elements, tempo_bpm=60, bars_s=(drifting[4] + 0.1,)) == pytest.approx(drifting[::2])
    assert beats(elements, tempo_bpm=240)[::2] == pytest.approx(drifting)
    assert beats(elements, tempo_bpm=122) == pytest.approx(drifting)


def test_a_corrected_tempo_is_not_applied_twice_when_a_new_analysis_agrees():
    assert beats(found(np.arange(17)), tempo_bpm=120) == beats(at_120(33), tempo_bpm=120)


def test_taps_between_the_beats_move_the_beats():
    assert beats(at_120(), tempo_bpm=120, tap_s=3.24)[:2] == [0.25, 0.75]
    assert beats(at_120(), tempo_bpm=120, tap_s=3.1)[:2] == [0, 0.5]


def test_a_tempo_that_was_not_heard_is_steady_and_is_put_right_at_each_mark():
    silent = found([], duration_s=10)
    assert lines(silent) == [(None, 0, 0)]
    assert beats(silent, tempo_bpm=60, tap_s=4.25) == [0.25 + second for second in range(10)]
    assert beats(silent, tempo_bpm=60, bars_s=(1, 5.2)) == pytest.approx([0, 1, 2, 3, 4, 5.2, 6.2, 7.2, 8.2, 9.2])


def test_the_first_bar_mark_counts_both_ways_and_later_ones_onwards():
    assert chart_of(at_120(20), Corrections(bars_s=(4.6,))).downbeats_s == (0.5, 2.5, 4.5, 6.5, 8.5)
    assert chart_of(at_120(20), Corrections(bars_s=(2.5, 5.5))).downbeats_s == (0.5, 2.5, 4.5, 5.5, 7.5, 9.5)
    assert chart_of(at_120(10), Corrections(beats_per_bar=3)).downbeats_s == (0, 1.5, 3, 4.5)


def test_confirming_what_was_found_changes_nothing():
    elements = at_120(first_bar=1)
    confirmed = Corrections(tempo_bpm=120, beats_per_bar=4, bars_s=(2.5,))
    assert chart_of(elements, confirmed) == chart_of(elements, Corrections())


MOMENTS = st.floats(0, 40)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    gaps_s=st.lists(st.sampled_from([0.45, 0.5, 0.5, 0.5, 0.55, 6]), max_size=40).filter(lambda gaps: len(gaps) != 1),
    corrections=st.builds(
        Corrections,
        tempo_bpm=st.none() | st.sampled_from([30, 40, 60, 80, 180, 240]) | st.floats(20, 400),
        tap_s=st.none() | MOMENTS,
        beats_per_bar=st.sampled_from([None, 2, 3, 4, 6]),
        bars_s=st.lists(MOMENTS, max_size=3).map(tuple),
        ones_s=st.lists(MOMENTS, max_size=3).map(tuple),
        sections=st.lists(st.builds(SectionStart, MOMENTS, st.just("B")), max_size=4).map(tuple),
        notes=st.lists(st.builds(MovementNote, MOMENTS, *[st.just("arms")] * 3), max_size=3).map(tuple),
    ),
)
def test_any_corrections_give_ordered_lines_that_lose_no_note(gaps_s, corrections):
    elements = found(np.cumsum(gaps_s), duration_s=sum(gaps_s) + 2)
    chart = chart_of(elements, corrections)
    all_beats = [beat for eight in chart.eights for beat in eight.beats_s]
    assert all(earlier < later for earlier, later in pairwise(all_beats))
    assert all(0 <= eight.start_s < eight.end_s <= chart.duration_s for eight in chart.eights)
    assert all(eight.first_count + len(eight.beats_s) - 1 <= chart.counts_per_eight for eight in chart.eights)
    assert sum(len(eight.notes) for eight in chart.eights) == len(corrections.notes)
    assert (chart.sections[0].start_s, chart.sections[-1].end_s) == (0, chart.duration_s)
