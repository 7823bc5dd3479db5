import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.audio.decode import Audio
from mused_engine.audio.features import Features
from mused_engine.dance.elements import Pentatonic, Rhythm
from mused_engine.dance.harmony import harmony_of, harmony_of_score
from mused_engine.dance.harmony.names import chord_name, name_of_key, pitch_class, signature_of
from mused_engine.dance.harmony.pentatonic import by_network, by_rule, tune_of
from mused_engine.dance.harmony.semitones import Semitones
from mused_engine.dance.sound import sound_of
from mused_engine.dance.written import melody_of_score, rhythm_of_score
from mused_engine.frames import steadiest
from mused_engine.notes import MelodyNote
from mused_engine.score.formats import read_jianpu_score, read_score

RATE = 16000
NO_RHYTHM = Rhythm((), (), None, None, ())
MAJOR_CADENCE = "[C,EGc]4|[A,,CEA]4|[F,,CFA]4|[G,,DGB]4|" * 2 + "[C,EGc]4|"
MINOR_CADENCE = "[A,,CEA]4|[D,DFA]4|[E,,E^GB]4|[A,,CEA]4|" * 2
ENDING_ON = {
    "gong": "3 5 6 5 | 3 2 1 - | 2 3 5 3 | 2 6, 1 - | 5 6 1' 6 | 5 3 2 - | 3 5 2 3 | 1 - - - |",
    "zhi": "5 6 1' 6 | 5 3 5 - | 2 3 5 6 | 3 2 1 - | 2 3 2 1 | 6, 1 2 - | 1 2 1 6, | 5, - - - |",
    "yu": "6 5 3 5 | 6 1' 6 - | 3 5 6 5 | 3 2 3 - | 2 3 5 3 | 2 1 6, - | 1 2 1 5, | 6, - - - |",
}
ODE_TO_JOY = "3 3 4 5 | 5 4 3 2 | 1 1 2 3 | 3 2 2 - | 3 3 4 5 | 5 4 3 2 | 1 7, 1 3 | 2 7, 1 - |"


def abc(bars, key="C"):
    return read_score(f"X:1\nM:4/4\nL:1/4\nQ:1/4=120\nK:{key}\n{bars}".encode(), "tune.abc").score


def jianpu(notes):
    return read_jianpu_score(f"D: D\nP: 4/4\nJ: 100\nQ: {notes}").score


def from_notes(score):
    return harmony_of_score(score, rhythm_of_score(score), melody_of_score(score))


def from_sound(samples, rhythm=NO_RHYTHM, melody=()):
    return harmony_of(Features(Audio(samples.astype(np.float32), RATE)), rhythm, melody)


def retuned(samples, semitones):
    return np.interp(np.arange(0, len(samples), 2 ** (semitones / 12)), np.arange(len(samples)), samples)


def labels(harmony):
    return [chord.label for chord in harmony.chords]


@pytest.mark.parametrize(
    ("bars", "key", "chords"),
    [
        (MAJOR_CADENCE, "C major", ["C:maj", "A:min", "F:maj", "G:maj"]),
        (MINOR_CADENCE, "A minor", ["A:min", "D:min", "E:maj", "A:min"]),
    ],
)
def test_a_cadence_gives_its_key_and_changes_chord_on_the_bar_lines(bars, key, chords):
    score = abc(bars)
    for found in (from_notes(score), from_sound(sound_of(score).samples, rhythm_of_score(score))):
        assert (found.key, labels(found)[:4]) == (key, chords)
        assert [chord.start_s for chord in found.chords[:4]] == [0, 2, 4, 6]
        assert found.chords[-1].end_s == 2 * len(score.bars)


@pytest.mark.parametrize(("semitones", "key", "first"), [(-0.4, "C major", "C:maj"), (3.35, "Eb major", "Eb:maj")])
def test_a_recording_off_concert_pitch_takes_the_nearest_key(semitones, key, first):
    samples = retuned(sound_of(abc(MAJOR_CADENCE)).samples, semitones).astype(np.float32)
    found = from_sound(samples)
    assert (found.key, labels(found)[0], len(found.chords)) == (key, first, 9)
    tuning = Semitones.heard(Features(Audio(samples, RATE)).pitches, 1).tuning
    assert tuning == pytest.approx(semitones - round(semitones), abs=0.05)


def test_a_pause_has_no_chord():
    samples = sound_of(abc(MAJOR_CADENCE)).samples
    [pause] = [chord for chord in from_sound(np.r_[samples, np.zeros(3 * RATE), samples]).chords if chord.label == "N"]
    assert (pause.start_s, pause.end_s) == pytest.approx((18, 21), abs=0.3)


@pytest.mark.parametrize("mode", ENDING_ON)
def test_a_lone_pentatonic_tune_has_a_gong_and_a_mode_but_no_chords(mode):
    score = jianpu(ENDING_ON[mode])
    for found in (from_notes(score), from_sound(sound_of(score).samples)):
        assert (found.pentatonic, found.pentatonic_by_rule.gong, labels(found)) == (Pentatonic(2, mode), 2, ["N"])


def test_a_wrong_melody_does_not_overrule_the_sound():
    wrong = [MelodyNote(second, second + 1, 60 + second) for second in range(25)]
    assert from_sound(sound_of(jianpu(ENDING_ON["yu"])).samples, melody=wrong).pentatonic == Pentatonic(2, "yu")


def test_a_diatonic_tune_has_a_key_and_is_not_pentatonic():
    found = from_notes(jianpu(ODE_TO_JOY))
    assert (found.key, found.pentatonic) == ("D major", None)


def test_the_rule_has_no_answer_without_three_tones_a_whole_tone_apart():
    assert by_rule(tune_of(melody_of_score(jianpu("1 2 5 6 | 1 2 5 6 |")))) is None


def test_drums_have_no_harmony():
    times_s = np.arange(12 * RATE) / RATE
    found = from_sound(np.random.default_rng(0).normal(size=len(times_s)) * np.exp(-(times_s % 0.5) * 30))
    assert (found.key, labels(found), found.pentatonic, found.pentatonic_by_rule) == (None, ["N"], None, None)


@pytest.mark.parametrize("samples", [1, RATE // 10, RATE])
def test_a_moment_of_silence_has_no_harmony(samples):
    found = from_sound(np.zeros(samples))
    assert (found.key, labels(found), found.chords[0].end_s) == (None, ["N"], samples / RATE)


def test_roots_are_spelled_for_the_key():
    assert [name_of_key(key) for key in (1, 6, 13, 15, 18)] == [
        "Db major",
        "F# major",
        "C# minor",
        "Eb minor",
        "F# minor",
    ]
    assert [chord_name(8, fifths) for fifths in (-3, 4)] == ["Ab:maj", "G#:maj"]
    assert [chord_name(root, 6) for root in (1, 6, 11)] == ["C#:maj", "F#:maj", "B:maj"]
    for key in range(24):
        assert [pitch_class(chord_name(root, signature_of(key))) for root in range(12)] == list(range(12))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.integers(40, 90), max_size=40), st.integers(1, 11))
def test_gong_moves_with_the_tune(pitches, semitones):
    tune = tune_of([MelodyNote(place, place + 1, pitch) for place, pitch in enumerate(pitches)])
    low, high = by_network(tune), by_network(tune + np.array([0, 0, semitones]))
    assert high == (low and Pentatonic((low.gong + semitones) % 12, low.mode))


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.integers(0, 1000))
def test_the_steadiest_path_is_the_best_of_all(seed):
    rng = np.random.default_rng(seed)
    log_odds, costs = rng.normal(size=(5, 3)), rng.uniform(0, 2, 5)

    def total(path):
        return log_odds[range(5), path].sum() - costs[1:] @ (np.diff(path) != 0)

    assert tuple(steadiest(log_odds, costs)) == max(np.ndindex(*[3] * 5), key=total)
