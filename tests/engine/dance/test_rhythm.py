import mir_eval
import numpy as np
import pytest

from benchmarks.backing import clicks, play
from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.audio.spectra import RATE
from mused_engine.dance.elements import Rhythm
from mused_engine.dance.rhythm import rhythm_of
from mused_engine.dance.rhythm.paths import PERIODS, bar_path, beat_path

CHORDS = [(48, 64, 67, 72), (45, 60, 64, 69), (41, 60, 65, 69), (43, 62, 67, 71)]
BASS, CHORD = slice(1), slice(1, 4)
# A bar of each dance, as (beat, length in beats, which notes of the chord).
FOUR = [(0, 2, BASS), (0, 1, CHORD), (1, 0.5, CHORD), (1.5, 0.5, CHORD), (2, 1, CHORD), (3, 1, CHORD)]
WALTZ = [(0, 1, BASS), (1, 0.5, CHORD), (2, 0.5, CHORD)]
JIG = [(0, 2, BASS), *((third / 3, 1 / 3, slice(third % 3 + 1, third % 3 + 2)) for third in range(6))]


def dance(bar, beats, beats_s):
    notes = [
        (first + beat, length, pitch)
        for number, first in enumerate(range(0, len(beats_s) - beats, beats))
        for beat, length, part in bar
        for pitch in CHORDS[number % 4][part]
    ]
    onsets, lengths, pitches = np.array(notes).T
    onsets_s, ends_s = np.interp([onsets, onsets + lengths], np.arange(len(beats_s)), beats_s)
    return play(onsets_s, ends_s - onsets_s, pitches, "piano", seconds=beats_s[-1])


def steady(bpm, count=49):
    return 0.3 + np.arange(count) * 60 / bpm


def heard(*pieces):
    return rhythm_of(Features(Audio(np.concatenate(pieces).astype(np.float32), RATE)))


def agreement(found_s, true_s):
    return mir_eval.onset.f_measure(true_s, np.array(found_s), window=0.04)[0]


@pytest.mark.parametrize(("bar", "beats", "bpm", "metre"), [(FOUR, 4, 117, 4), (WALTZ, 3, 150, 3), (JIG, 2, 104, 6)])
def test_a_dance_gives_its_beats_bars_tempo_and_metre(bar, beats, bpm, metre):
    beats_s = steady(bpm)
    rhythm = heard(dance(bar, beats, beats_s))
    assert (rhythm.beats_per_bar, rhythm.free_time_s) == (metre, ())
    assert rhythm.tempo_bpm == pytest.approx(bpm, rel=0.005)
    assert agreement(rhythm.beats_s, beats_s[:-1]) > 0.97
    assert agreement(rhythm.downbeats_s, beats_s[:-1:beats]) > 0.95
    assert set(rhythm.downbeats_s) <= set(rhythm.beats_s)


def test_beats_follow_a_dance_that_speeds_up():
    beats_s = np.cumsum(60 / np.linspace(90, 135, 97))
    assert agreement(heard(dance(FOUR, 4, beats_s)).beats_s, beats_s[:-1]) > 0.95


def test_a_metronome_gives_its_tempo():
    assert heard(clicks(seconds=12, bpm=96)).tempo_bpm == pytest.approx(96, rel=0.005)


def test_most_openings_in_free_time_are_found_and_have_no_beats():
    found = 0
    for rng in map(np.random.default_rng, range(1, 16, 2)):
        gaps_s, pitches = rng.lognormal(-0.6, 0.8, 24), rng.choice([62, 64, 66, 69, 71, 74], 24)
        opening = play(np.cumsum(gaps_s) - gaps_s, gaps_s, pitches, "guzheng", seconds=gaps_s.sum())
        rhythm = heard(opening, dance(FOUR, 4, steady(117)))
        if rhythm.free_time_s == (pytest.approx((0, gaps_s.sum()), abs=2.5),):
            found += 1
            assert rhythm.beats_s[0] >= rhythm.free_time_s[0][1]
            assert rhythm.tempo_bpm == pytest.approx(117, rel=0.005)
    assert found >= 5


def test_a_long_silence_has_no_beats_and_is_not_free_time():
    music = dance(FOUR, 4, steady(120, 25))
    rhythm = heard(music, np.zeros(8 * RATE), music)
    assert not [beat_s for beat_s in rhythm.beats_s if 12.5 < beat_s < 20.4]
    assert rhythm.free_time_s == ()
    assert len(rhythm.beats_s) == pytest.approx(48, abs=2)


def test_noise_has_no_pulse():
    assert heard(np.random.default_rng(0).normal(size=10 * RATE)) == Rhythm((), (), None, None, ((0, 10),))


@pytest.mark.parametrize("samples", [np.zeros(RATE), np.ones(1), clicks(seconds=0.1), clicks(seconds=0.7)])
def test_too_little_sound_has_no_beats(samples):
    rhythm = heard(samples)
    assert (rhythm.beats_s, rhythm.tempo_bpm, rhythm.beats_per_bar) == ((), None, None)


def test_the_beat_carries_on_through_a_rest_and_past_a_stray_accent():
    evidence = np.full(500, -2, np.float32)
    evidence[10::25] = 4
    evidence[200:300], evidence[347] = -2, 6
    near_120_bpm = np.tile(-np.abs(np.log2(PERIODS / 25, dtype=np.float32)), (500, 1))
    assert beat_path(evidence, near_120_bpm).tolist() == list(range(10, 500, 25))


def test_bars_survive_one_misheard_beat_but_follow_a_short_bar():
    places = [0, 1, 2, 3] * 3 + [0, 1] + [0, 1, 2, 3] * 3
    chances = np.log(np.eye(4, dtype=np.float32)[places] + 0.05)
    chances[5] = chances[0]
    assert bar_path(chances)[0].tolist() == places
