import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.audio.pitch import FRAME_S, PitchTrack
from mused_engine.errors import InputError
from mused_engine.notes import MelodyNote
from mused_engine.search.index import MelodyIndex
from mused_engine.search.methods import dtw, edit, oscm
from mused_engine.search.methods.finding import MATCHERS, find_frames, find_sung_notes, find_typed
from mused_engine.search.methods.intervals import intervals_of, tunes_of
from mused_engine.search.methods.typed import TypedNotes, read_notes
from tests.engine.search.tunes import melody, tune

TUNES = [tune(seed) for seed in range(50)]  # more notes than one block of the DTW
BIRTHDAY = melody([62, 62, 64, 62, 67, 66, 62, 62, 64, 62, 69, 67], 0.5)
each_method = pytest.mark.parametrize("method", MATCHERS)
seeded = settings(derandomize=True, deadline=None, max_examples=60)


def sung(pitches):
    return [MelodyNote(at, at + 1, pitch) for at, pitch in enumerate(pitches)]


def scores(matcher, melodies, pitches, **options):
    index = MelodyIndex.of([melody(each, 0.5) for each in melodies])
    return matcher(tunes_of(index), intervals_of(np.array(pitches, float)), index.allowed, **options).scores


@each_method
def test_passage_in_another_key_is_found_where_it_begins(method):
    notes = TUNES[34].notes[2:22]
    found = find_sung_notes(MelodyIndex.of(TUNES), sung(notes["pitch"] - 7.3), method=method)
    best = found.matches[0]
    assert (best.key, best.score, found.method, found.doubt) == (TUNES[34].key, 1, method, None)
    assert (best.start_s, best.end_s) == (notes["onset_s"][0], TUNES[34].notes["onset_s"][22])
    assert best.contour_pitches[::2] == pytest.approx(notes["pitch"], abs=0.01)


@each_method
def test_wrong_added_and_dropped_notes_are_forgiven(method):
    pitches = TUNES[7].notes["pitch"][20:50].tolist()
    pitches[5] += 3
    pitches[14:14] = [70]
    del pitches[23]
    assert find_sung_notes(MelodyIndex.of(TUNES), sung(pitches), method=method).matches[0].key == TUNES[7].key


@each_method
def test_only_allowed_melodies_are_found(method):
    index, notes = MelodyIndex.of(TUNES), sung(TUNES[3].notes["pitch"][:20])
    found = find_sung_notes(index.only([TUNES[4].key]), notes, method=method)
    assert {match.key for match in found.matches} <= {TUNES[4].key}
    for empty in (index.only([]), MelodyIndex.of([])):
        assert find_sung_notes(empty, notes, method=method).doubt.code == "search_empty_library"


@each_method
def test_no_passage_runs_from_one_melody_into_the_next(method):
    first, second = [60, 62, 67, 64, 64, 55], [57, 69, 68, 60, 65, 65]
    assert scores(MATCHERS[method], [first, [], second], first + second).max() < 0.6


@each_method
@pytest.mark.parametrize("text", ["5 5 6 5 1' 7 5 5 6 5 2' 1'", "556517556521", "5,5,6,5,17, 5565 2''1"])
def test_typed_notes_find_the_tune_whatever_their_octave_marks(method, text):
    found = find_typed(MelodyIndex.of([*TUNES, BIRTHDAY]), read_notes(text), method=method)
    assert (found.matches[0].key, found.matches[0].start_s, found.doubt) == (BIRTHDAY.key, 0, None)


def test_typed_octaves_break_a_tie():
    falling = melody([62, 62, 64, 62, 55, 54], 0.5)
    index = MelodyIndex.of([falling, BIRTHDAY])
    assert find_typed(index, read_notes("556517"), method="dtw").doubt.code == "notes_fit_several"
    assert find_typed(index, read_notes("5565i7"), method="dtw").matches[0].key == BIRTHDAY.key


def test_notes_of_no_tune_are_said_to_be_so():
    assert (
        find_typed(MelodyIndex.of([BIRTHDAY]), read_notes("1 #4 1 #4 1 #4"), method="dtw").doubt.code
        == "notes_not_found"
    )


def test_plain_hmm_finds_a_passage_in_any_key_and_draws_it_on_the_notes():
    notes = TUNES[40].notes[25:45]
    pitch = np.repeat(notes["pitch"] + 4.4, np.rint(1.2 * notes["duration_s"] / FRAME_S).astype(int))
    track = PitchTrack(pitch, np.ones(len(pitch)), np.zeros(len(pitch)))
    found = find_frames(MelodyIndex.of(TUNES), track)
    best = found.matches[0]
    assert (best.key, found.method, found.doubt) == (TUNES[40].key, "hmm", None)
    assert best.start_s == pytest.approx(notes["onset_s"][0], abs=1)
    under = TUNES[40].notes["pitch"][np.searchsorted(TUNES[40].notes["onset_s"], best.contour_times_s, "right") - 1]
    assert best.contour_pitches == pytest.approx(under, abs=0.1)


def test_oscm_counts_hits_less_half_a_hit_for_each_shift():
    written = [60, 62, 67, 67, 66, 60, 60, 65, 67, 60, 59, 59]
    # Dropping a note leaves 8 segments, of which 2 are spoilt.
    assert scores(oscm.match, [written], written[:6] + written[7:])[0] == pytest.approx((6 - 0.5) / 8)
    widened = [2 * pitch - 60 for pitch in written]
    assert scores(oscm.match, [written], widened, levels=3)[0] == 1
    assert scores(oscm.match, [written], widened, levels=5)[0] < 1


pitch_lists = st.lists(st.integers(60, 64), min_size=5, max_size=64)


@seeded
@given(pitch_lists, pitch_lists)
def test_edit_distance_agrees_with_the_textbook_table(written, query):
    row = [0] * len(written)
    for count, step in enumerate(np.diff(query), 1):
        above, row = row, [count]
        for at, other in enumerate(np.diff(written)):
            row.append(min(above[at] + (step != other), above[at + 1] + 1, row[at] + 1))
    assert scores(edit.match, [written], query)[0] == pytest.approx(1 - min(row) / (len(query) - 1))


@seeded
@given(pitch_lists, st.data())
def test_dtw_charges_at_most_one_warp_for_a_wrong_note(written, data):
    query = list(written)
    query[data.draw(st.integers(1, len(query) - 2))] += data.draw(st.integers(-12, 12))
    assert scores(dtw.match, [written], query)[0] >= 1 - 1 / (len(query) - 1) - 1e-6


@pytest.mark.parametrize(
    "text",
    [
        "5 5 6 5 1' 7",
        "55651'7",
        "\uff15\u3000\uff15\uff16\uff15\uff5c\uff11\uff07\uff17",
        "5 5 | 6 5 1\u2019 | 7 - 0 ||",
        "5565i7",
        "5、5、6、5、1\N{COMBINING DOT ABOVE}、7。",
        "1=F 3/4\r\n5/. 5// | 6 5 1' | 7 -",
        "\ufeff5 5 6 5 #7 b1'",
    ],
)
def test_notes_are_read_however_they_are_typed(text):
    assert read_notes(text) == TypedNotes((7, 7, 9, 7, 12, 11), has_octaves=True)


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "notes_too_few"),
        ("1 2 3 0 0", "notes_too_few"),
        ("12" * 33, "notes_too_many"),
        ("|" * 10**6, "notes_too_many"),
        ("1 2 3 8 5", "notes_unreadable"),
        ("茉莉花", "notes_unreadable"),
        ("1234#56", "notes_sign_unclear"),
    ],
    ids=range(7),
)
def test_text_that_is_not_a_few_notes_is_refused_with_the_cause(text, code):
    with pytest.raises(InputError) as refusal:
        read_notes(text)
    assert refusal.value.notice.code == code


@seeded
@given(st.lists(st.tuples(st.sampled_from("1234567"), st.text(" |-.0',", max_size=3)), min_size=5, max_size=64))
def test_spacing_rhythm_and_octave_marks_change_no_degree(notes):
    marked, bare = "".join(map("".join, notes)), "".join(digit for digit, _ in notes)
    assert tuple(pitch % 12 for pitch in read_notes(marked).pitches) == read_notes(bare).pitches
