from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.audio.pitch import FRAME_S, PitchTrack
from mused_engine.search.corpus import Corpus
from mused_engine.search.finder import find_tracked_tune
from mused_engine.search.index import MelodyIndex
from mused_engine.search.reestimation import reestimated, votes_of
from mused_engine.search.votes import Votes
from tests.engine.search.tunes import melody, tune

WRITTEN = tune(1, notes=40)
LIBRARY = MelodyIndex.of([WRITTEN, *(tune(seed) for seed in range(2, 40))])
CHANGED_PITCHES, DOUBLED = [6, 11, 17], [3, 14]


def folk_version():
    """The song as everybody sings it, with three notes a tone higher and two held twice as long."""
    pitches, lengths_s = WRITTEN.notes["pitch"].copy(), WRITTEN.notes["duration_s"].copy()
    pitches[CHANGED_PITCHES] += 2
    lengths_s[DOUBLED] *= 2
    return melody(pitches, lengths_s)


def track_of(song, *, semitones=0.0, speed=1.0, notes=slice(0, 22)):
    """A clean pitch line with a short breath after each note."""
    frames = np.rint(song.notes["duration_s"][notes] / speed / FRAME_S).astype(int)
    pitch = np.repeat(song.notes["pitch"][notes] + semitones, frames).astype(float)
    pitch[np.add.outer(np.cumsum(frames), [-3, -2, -1])] = np.nan
    return PitchTrack(pitch, 1.0 * ~np.isnan(pitch), np.where(np.isnan(pitch), -50.0, -20.0))


def steady(semitones, log_stretch=0.0, notes=20):
    return Votes(0, [semitones] * notes, [log_stretch] * notes)


def moved(singers):
    return reestimated(WRITTEN, singers).sung.notes["pitch"] - WRITTEN.notes["pitch"]


@pytest.fixture(scope="module")
def model():
    hums = (track_of(folk_version(), semitones=key, speed=speed) for key, speed in [(-5, 1), (0.4, 1.2), (3, 0.9)])
    return reestimated(WRITTEN, [[votes_of(hum, WRITTEN)] for hum in hums])


def test_votes_name_the_notes_that_differ_in_any_key_and_tempo():
    votes = votes_of(track_of(folk_version(), semitones=-4.3, speed=1.2), WRITTEN)
    assert votes.first_note == 0
    assert np.flatnonzero(np.abs(votes.semitones) > 0.3).tolist() == CHANGED_PITCHES
    assert np.flatnonzero(np.abs(votes.log_stretches) > 0.3).tolist() == DOUBLED


@pytest.mark.parametrize(
    "track", [track_of(tune(99)), track_of(WRITTEN, notes=slice(4)), track_of(WRITTEN, semitones=np.nan)]
)
def test_another_song_a_few_notes_or_silence_casts_no_votes(track):
    assert votes_of(track, WRITTEN) is None


def test_model_moves_most_of_the_way_to_what_is_sung(model):
    assert model.sung.notes["pitch"][CHANGED_PITCHES] - WRITTEN.notes["pitch"][CHANGED_PITCHES] == pytest.approx(
        1.75, abs=0.25
    )
    assert model.sung.notes["duration_s"][DOUBLED] / WRITTEN.notes["duration_s"][DOUBLED] == pytest.approx(1.8, abs=0.2)
    assert np.array_equal(model.sung.notes["pitch"][22:], WRITTEN.notes["pitch"][22:])


def test_another_singer_scores_higher_and_is_placed_in_the_written_notes(model):
    hum = track_of(folk_version(), semitones=1.5, notes=slice(5, 19))
    before, after = find_tracked_tune(LIBRARY, hum), Corpus([model]).find(LIBRARY, hum)
    keys = [key for match in after.matches for key in (match.key, *match.duplicates)]
    assert (keys[0], len(set(keys)), len(keys), set(keys) - set(LIBRARY.keys)) == (WRITTEN.key, 10, 10, set())
    best = after.matches[0]
    assert best.score > next(match.score for match in before.matches if match.key == WRITTEN.key)
    assert (best.start_s, best.end_s) == pytest.approx(WRITTEN.notes["onset_s"][[5, 19]])
    assert best.contour_times_s[[0, -1]] == pytest.approx([best.start_s, best.end_s], abs=0.1)
    assert after.version == before.version + "+corpus1"


def test_copies_of_a_trained_song_stay_one_match(model):
    copy = melody(WRITTEN.notes["pitch"] + 5, WRITTEN.notes["duration_s"])
    [match] = Corpus([model]).find(MelodyIndex.of([copy, WRITTEN]), track_of(folk_version())).matches
    assert (match.key, match.duplicates) == (WRITTEN.key, (copy.key,))


def test_sung_model_of_a_hidden_song_is_not_searched(model):
    others = LIBRARY.only(set(LIBRARY.keys.tolist()) - {WRITTEN.key})
    assert WRITTEN.key not in [match.key for match in Corpus([model]).find(others, track_of(folk_version())).matches]


def test_nothing_moves_until_three_people_have_sung_the_same_note():
    assert reestimated(WRITTEN, []) is None
    assert reestimated(WRITTEN, [[steady(2)] * 50, [steady(2)]]) is None
    assert reestimated(WRITTEN, [[steady(2)], [steady(2)], [Votes(20, [2] * 9, [0] * 9)]]) is None


def test_singers_who_disagree_move_a_note_less():
    assert 0 < moved([[steady(vote)] for vote in (-1, 1, 3)])[0] < moved([[steady(1)]] * 3)[0] - 0.1


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.floats(-50, 50), st.integers(1, 30), st.lists(st.floats(-0.3, 0.3), min_size=2, max_size=5))
def test_one_singer_cannot_move_a_note_past_the_others(wild, hums, honest):
    shifts = moved([[steady(wild)] * hums, *([steady(vote)] for vote in honest)])
    assert np.abs(shifts).max() <= np.abs(honest).max() + 1e-4


def test_written_tune_is_still_found_when_every_singer_taught_it_wrong():
    rng = np.random.default_rng(0)
    nonsense = Votes(0, rng.choice([-9.0, 9.0], 40).tolist(), rng.choice([-5.0, 5.0], 40).tolist())
    spoiled = reestimated(WRITTEN, [[nonsense]] * 30)
    assert np.abs(spoiled.sung.notes["pitch"] - WRITTEN.notes["pitch"]).max() <= 3
    finding = Corpus([spoiled]).find(LIBRARY, track_of(WRITTEN, semitones=2))
    assert (finding.matches[0].key, finding.doubt) == (WRITTEN.key, None)


def test_agreed_notes_count_for_a_hum_that_keeps_them_and_against_one_that_does_not():
    agreed = reestimated(WRITTEN, [[steady(0)]] * 6)
    disputed = reestimated(WRITTEN, [[steady(vote, vote / 2)] for vote in (-2, 0, 2)])
    [kept] = find_tracked_tune(LIBRARY, track_of(WRITTEN), top=1).matches
    wavering = replace(kept, contour_pitches=kept.contour_pitches + 2 * np.sin(3 * kept.contour_times_s))
    assert agreed.spreads[:, 0].tolist() == [0.3, 0.125]
    assert disputed.log_likelihood_ratio(kept) < 0 < agreed.log_likelihood_ratio(kept)
    assert agreed.log_likelihood_ratio(wavering) < agreed.log_likelihood_ratio(kept) - 10


def test_of_two_songs_that_open_alike_the_one_that_people_sing_is_the_first_guess():
    twin = tune(50, notes=40)
    twin.notes[:8] = WRITTEN.notes[:8]
    twin = melody(twin.notes["pitch"], twin.notes["duration_s"])
    index, opening = MelodyIndex.of([twin, WRITTEN]), track_of(WRITTEN, notes=slice(5), speed=1.6)
    before = find_tracked_tune(index, opening)
    after = Corpus([reestimated(WRITTEN, [[steady(0)]] * 6)]).find(index, opening)
    assert [match.key for match in before.matches] == [twin.key, WRITTEN.key]
    assert [match.key for match in after.matches] == [WRITTEN.key, twin.key]
    assert after.doubt == before.doubt is not None
    assert after.matches[1].score < after.matches[0].score < 0.5
