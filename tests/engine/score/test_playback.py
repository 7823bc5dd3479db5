import pytest
from hypothesis import given, settings

from mused_engine.score.formats import read_score
from mused_engine.score.model import Mark, Tempo
from mused_engine.score.playback import expression, playback_of
from tests.engine.score.small_scores import note, part, score
from tests.engine.score.strategies import scores


def notes_of(*notes, **fields):
    """At one beat a second."""
    return playback_of(score(part(*notes), tempos=(Tempo(0, 60),), **fields)).parts[0].notes


def marked(mark, pitch=64):
    return notes_of(note(2, 2, pitch, marks=(mark,)))


def test_repeats_are_unfolded_and_notes_keep_their_written_ids():
    tune = part(note(0, 2, 60, tied=True), note(2, 2, 60), note(4, 4, 62))
    playback = playback_of(score(tune, bars=({"repeat_times": 2}, {})))
    assert [(bar.position, bar.onset_beats) for bar in playback.bars] == [(1, 0), (1, 4), (2, 8)]
    heard = [(n.id, n.onset_beats, n.beats) for n in playback.parts[0].notes]
    assert heard == [("0.0.0", 0, 4), ("0.0.0", 4, 4), ("0.0.2", 8, 4)]


def test_pickup_in_six_eight_is_counted_in_dotted_beats():
    piece = read_score(b"D: C\nP: 6/8\nQ: 5/ | 1. 3. | 5. 5. |\n", "tune.jps").score
    pickup, full, _ = playback_of(piece).bars
    assert (pickup.metre.unit, pickup.pulse_beats, pickup.lead_beats, full.lead_beats) == (8, 1.5, 2.5, 0)


def test_crescendo_rises_evenly_to_the_next_dynamic_and_an_accent_stands_out():
    marks = [(Mark.P, Mark.CRESCENDO), (), (Mark.HAIRPIN_END, Mark.FF), (Mark.PP,), (Mark.ACCENT,), ()]
    notes = notes_of(*(note(index / 2, 0.5, 60, marks=each) for index, each in enumerate(marks)))
    assert [n.loudness for n in notes] == pytest.approx([0.47, 0.695, 0.92, 0.35, 0.5, 0.35], abs=0.006)


def test_grace_note_comes_before_the_beat_unless_it_opens_the_piece():
    opening, first, grace, second = notes_of(
        note(0, 0, 62, grace="before"), note(0, 2, 60), note(2, 0, 67, grace="before"), note(2, 2, 64)
    )
    assert (opening.onset_beats, first.onset_beats, first.onset_beats + first.beats) == (0, 0.075, 2)
    assert (grace.pitch, grace.onset_beats, second.onset_beats) == (67, 1.925, 2)


def test_grace_note_after_takes_the_end_of_its_note():
    main, grace = notes_of(note(0, 2, 60), note(0, 0, 62, grace="after"))
    assert (main.beats, grace.onset_beats, grace.beats) == (1.925, 1.925, 0.075)


def test_staccato_is_short_and_does_not_ring():
    (short,) = marked(Mark.STACCATO)
    assert (short.beats, short.damped) == (0.9, True)


@pytest.mark.parametrize(
    ("mark", "pitch", "semitones"),
    [(Mark.SLIDE_UP, 64, [0, 3]), (Mark.SLIDE_DOWN, 62, [2, 0]), (Mark.SLIDE_RETURN, 69, [0, 3, 3, 0])],
)
def test_slides_reach_the_next_string(mark, pitch, semitones):
    assert [point.semitones for point in marked(mark, pitch)[0].bend] == semitones


def test_tremolo_fills_its_note_at_eleven_strokes_a_second():
    strokes = marked(Mark.TREMOLO)
    assert (len(strokes), {n.id for n in strokes}) == (22, {"0.0.0"})
    assert strokes[-1].onset_beats + strokes[-1].beats == pytest.approx(4)


def test_glissando_sweeps_the_strings_of_the_key_into_its_note():
    notes = notes_of(note(2, 2, 74, marks=(Mark.GLISSANDO_UP,)), bars=({"fifths": 2},))
    assert [n.pitch for n in notes] == [54, 57, 59, 62, 64, 66, 69, 71, 74]
    assert notes[-1].onset_beats == 2


def test_arpeggio_spreads_upwards_and_ends_together():
    notes = notes_of(note(0, 2, 60, 64, 67, marks=(Mark.ARPEGGIO,)))
    assert [(n.pitch, n.onset_beats, n.beats) for n in notes] == [(60, 0, 2), (64, 0.045, 1.955), (67, 0.09, 1.91)]


def test_mordent_takes_its_neighbour_from_the_key():
    assert [n.pitch for n in marked(Mark.INVERTED_MORDENT)] == [64, 65, 64]


def test_parts_that_pause_together_are_held_once():
    held = (Mark.FERMATA,)
    piece = score(part(note(0, 4, 48, marks=held)), part(note(2, 2, 60, marks=held)), tempos=(Tempo(0, 100),))
    tempos = [(tempo.onset_beats, round(tempo.bpm), tempo.fermata) for tempo in playback_of(piece).tempos]
    assert tempos == [(0, 100, False), (2, 55, True), (4, 100, False)]


def test_ornaments_cannot_multiply_a_piece_without_limit(monkeypatch):
    monkeypatch.setattr(expression, "MAX_NOTES", 10)
    assert len(notes_of(*(note(beat, 1, 60, marks=(Mark.TREMOLO,)) for beat in range(4)))) == 11 + 3


@settings(max_examples=40, derandomize=True, deadline=None)
@given(scores())
def test_any_score_gives_notes_in_order_that_can_sound(piece):
    for played in playback_of(piece).parts:
        onsets = [n.onset_beats for n in played.notes]
        assert onsets == sorted(onsets)
        assert all(n.onset_beats >= 0 and n.beats > 0 and 0 < n.loudness <= 1 for n in played.notes)


def test_unpitched_notes_are_played_as_knocks():
    (only,) = playback_of(read_score(b"P: 4/4\nQ: X 0 X/ X/ 1 |\n", "drum.jps").score).parts
    assert [(n.onset_beats, n.unpitched) for n in only.notes] == [(0, True), (2, True), (2.5, True), (3, False)]
