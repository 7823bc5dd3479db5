import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import PitchTrack
from mused_engine.search import shortlist
from mused_engine.search.finder import find_tracked_tune, find_tune, warm_up
from mused_engine.search.index import MelodyIndex
from tests.engine.search.tunes import melody, tune
from tests.synth import hum

TUNES = [tune(seed) for seed in range(45)]
INDEX = MelodyIndex.of(TUNES)
SONG = TUNES[20]


def joined(*parts):
    return Audio(np.concatenate([part.samples for part in parts]), 16000)


@pytest.mark.parametrize(("semitones", "speed", "note"), [(0, 1, 0), (-13.4, 0.7, 17), (7, 1.6, 25)])
def test_a_tune_is_found_in_any_key_at_any_tempo_from_anywhere(semitones, speed, note):
    start_s = SONG.notes["onset_s"][note]
    finding = find_tune(INDEX, hum(SONG, semitones=semitones, speed=speed, start_s=start_s))
    best, scores = finding.matches[0], [match.score for match in finding.matches]
    assert (best.key, best.start_s, finding.doubt, finding.method) == (SONG.key, start_s, None, "contour-hmm")
    assert best.end_s == pytest.approx(start_s + 8 * speed, abs=1)
    assert scores == sorted(scores, reverse=True)
    assert (len(scores), scores[0] > 0.85, scores[1] < 0.5) == (10, True, True)


def test_the_contour_lies_over_the_written_notes():
    best = find_tune(INDEX, hum(SONG, semitones=-5, speed=1.3, start_s=SONG.notes["onset_s"][9])).matches[0]
    written = SONG.notes["pitch"][np.searchsorted(SONG.notes["onset_s"], best.contour_times_s, side="right") - 1]
    assert np.mean(np.abs(best.contour_pitches - written) < 0.6) > 0.8


@pytest.mark.parametrize(
    "error",
    [np.linspace(0, -4, 60), 12 * (np.arange(60) > 7), 3 * (np.arange(60) == 6)],
    ids=["drifts flat", "changes octave", "wrong note"],
)
def test_a_faulty_singer_is_understood(error):
    finding = find_tune(INDEX, hum(melody(SONG.notes["pitch"] + error, SONG.notes["duration_s"]), semitones=-7))
    assert (finding.matches[0].key, finding.doubt) == (SONG.key, None)


def test_silence_before_and_during_the_hum_is_passed_over():
    pause, resume_s = Audio(np.zeros(20 * 16000, np.float32), 16000), SONG.notes["onset_s"][4]
    audio = joined(pause, hum(SONG, seconds=float(resume_s)), pause, hum(SONG, start_s=resume_s))
    finding = find_tune(INDEX, audio)
    assert (finding.matches[0].key, finding.matches[0].start_s, finding.doubt) == (SONG.key, 0, None)


def test_copies_in_another_key_or_tempo_are_folded_into_one_match():
    pitches, lengths_s = SONG.notes["pitch"], SONG.notes["duration_s"]
    copies = [melody(pitches + 3, lengths_s), melody(pitches, lengths_s * 1.5)]
    other_rhythm = melody(pitches, lengths_s[::-1])
    index = MelodyIndex.of([*TUNES, *copies, other_rhythm])
    best, second = find_tune(index, hum(SONG), top=2).matches
    assert (best.key, set(best.duplicates), second.key) == (SONG.key, {copy.key for copy in copies}, other_rhythm.key)
    visible = find_tune(index, hum(SONG), among={copies[1].key, TUNES[0].key}).matches
    assert [(match.key, match.duplicates) for match in visible] == [(copies[1].key, ()), (TUNES[0].key, ())]


@pytest.mark.parametrize(
    ("audio", "code", "guesses"),
    [
        (hum(tune(1000)), "search_no_confident_match", 10),
        (hum(melody([60] * 20, 0.4)), "search_no_confident_match", 10),
        (hum(SONG, seconds=1.5), "search_too_short", 10),
        (Audio(np.random.default_rng(0).normal(0, 0.1, 80000).astype(np.float32), 16000), "search_no_singing", 0),
        (Audio(np.zeros(10, np.float32), 16000), "search_no_singing", 0),
    ],
    ids=["unknown tune", "one pitch", "short", "hiss", "silence"],
)
def test_a_doubt_says_why(audio, code, guesses):
    finding = find_tune(INDEX, audio)
    assert (finding.doubt.code, len(finding.matches)) == (code, guesses)


def test_a_library_of_one_tune_still_knows_right_from_wrong():
    warm_up()
    assert find_tune(MelodyIndex.of([SONG]), hum(SONG)).doubt is None
    assert find_tune(MelodyIndex.of([SONG]), hum(TUNES[0])).doubt.code == "search_no_confident_match"


def test_there_may_be_nothing_to_search():
    assert find_tune(MelodyIndex.of([]), hum(SONG)).doubt.code == "search_empty_library"
    assert find_tune(INDEX, hum(SONG), among=[]).matches == ()


def test_a_passage_is_found_deep_in_a_melody_of_100_000_notes():
    epic = tune(99, notes=100_000)
    start_s = epic.notes["onset_s"][90_105]
    best = find_tune(MelodyIndex.of([*TUNES, epic]), hum(epic, start_s=start_s, seconds=12)).matches[0]
    assert (best.key, best.start_s) == (epic.key, start_s)


def test_a_large_library_is_shortlisted_within_what_the_user_may_see(monkeypatch):
    monkeypatch.setattr(shortlist, "WHOLE_NOTES", 200)
    monkeypatch.setattr(shortlist, "ALIGNED_NOTES", 200)
    audio = hum(SONG, semitones=-4, speed=1.2, start_s=SONG.notes["onset_s"][20])
    assert find_tune(INDEX, audio).matches[0].key == SONG.key
    visible = {each.key for each in TUNES[:15]}
    found = {match.key for match in find_tune(INDEX, audio, among=visible).matches}
    assert set() < found <= visible


notes = st.tuples(st.integers(0, 127), st.sampled_from([0, 0.01, 0.3, 1, 500]))
sounds = st.tuples(st.floats(40, 80) | st.just(np.nan), st.integers(1, 90))


@given(st.lists(st.lists(notes, min_size=1, max_size=12), min_size=1, max_size=4), st.lists(sounds, min_size=1))
def test_any_pitch_line_and_any_melodies_give_sound_matches(library, line):
    melodies = {each.key: each for each in (melody(*zip(*notes, strict=True)) for notes in library)}
    pitch = np.repeat(*zip(*line, strict=True))
    track = PitchTrack(pitch, np.ones(len(pitch)), np.zeros(len(pitch)))
    for match in find_tracked_tune(MelodyIndex.of(melodies.values()), track).matches:
        assert 0 <= match.score <= 1
        assert match.start_s in melodies[match.key].notes["onset_s"]
        assert np.all(np.diff([match.start_s, *match.contour_times_s, match.end_s]) >= -1e-3)
