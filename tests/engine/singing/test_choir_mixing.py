import numpy as np
import pytest
from scipy.signal import resample_poly

from mused_engine.audio.decode import Audio
from mused_engine.singing.assess import assess_singing
from mused_engine.singing.choir.faults import SectionFaults
from mused_engine.singing.choir.mix_plan import plan_for, sung_in
from mused_engine.singing.choir.mixing import RATE, Mixer
from mused_engine.singing.choir.stretching import Stretcher
from mused_engine.singing.synthetic import sing
from tests.engine.singing.takes import faults, joined, tune

PASSAGE = tune(bars=(1, 5))


def heard(audio):
    return sung_in(assess_singing(audio, PASSAGE), PASSAGE)


def at_rate(audio, rate):
    return Audio(resample_poly(audio.samples, rate, audio.rate).astype(np.float32), rate)


def mixed(take):
    """The take alone, as it sounds in a choir that sings as written."""
    plan = plan_for([heard(sing(PASSAGE))])
    return plan, Mixer(plan).add_section([(at_rate(take, RATE), heard(take))])


@pytest.mark.parametrize(("stretch", "semitones"), [(1.4, 0), (0.7, 0), (1, 3), (1.2, -4)])
def test_length_and_pitch_change_apart_and_a_tone_stays_pure(stretch, semitones):
    tone = np.sin(2 * np.pi * 110 * np.arange(3 * RATE) / RATE).astype(np.float32)
    sound = Stretcher(tone, RATE).render(np.array([0.5, 2.5]), np.array([0, 2 * stretch]), np.full(2, semitones))
    assert len(sound) == round(2 * stretch * RATE)
    power = np.abs(np.fft.rfft(sound * np.hanning(len(sound)))) ** 2
    near = np.abs(np.fft.rfftfreq(len(sound), 1 / RATE) - 110 * 2 ** (semitones / 12)) < 2
    assert power[near].sum() / power.sum() > 0.99
    assert sound.std() == pytest.approx(tone.std(), rel=0.02)


def with_pause(audio):
    cut = round((0.4 + PASSAGE.onsets_s[6]) * audio.rate)
    return joined(Audio(audio.samples[:cut], audio.rate), 1.5, Audio(audio.samples[cut:], audio.rate))


@pytest.mark.parametrize(
    "take",
    [
        lambda: joined(1.7, sing(PASSAGE, speed=1.2, semitones=-3, seed=1)),
        lambda: with_pause(sing(PASSAGE, semitones=-10, seed=2)),
        lambda: joined(sing(tune(bars=(1, 2))), 0.5, sing(PASSAGE, speed=0.85, drift_cents=-60)),
    ],
    ids=["late, quick and low", "hesitant", "begun twice and sinking"],
)
def test_a_take_is_brought_to_the_choirs_time_and_key(take):
    plan, section = mixed(take())
    again = heard(at_rate(section, 16000))
    assert np.abs(again.heard_s - plan.time_of(again.written_s)).max() < 0.06
    assert len(again.heard_s) == len(PASSAGE)
    assert np.abs((again.keys + 6) % 12 - 6).max() < 0.2


def test_wrong_and_missed_notes_stay_so():
    _, section = mixed(sing(PASSAGE, wrong={3: 2}, skip=[8], semitones=-2))
    assert faults(assess_singing(at_rate(section, 16000), PASSAGE)) == {3: "wrong_pitch", 8: "missed"}


def test_the_choir_takes_most_singers_key_and_cannot_tune_one_far_from_it():
    takes = [heard(sing(PASSAGE, semitones=semitones)) for semitones in (-2, -14, -2, 4)]
    plan = plan_for(takes)
    assert plan.key == -2
    assert [plan.can_tune(take) for take in takes] == [True, True, True, False]


def test_a_quiet_singer_counts_as_much_as_a_loud_one():
    first, second = sing(PASSAGE, seed=1), sing(PASSAGE, seed=2)
    sung = [heard(first), heard(second)]

    def together(gain):
        quiet = Audio(at_rate(second, RATE).samples * np.float32(gain), RATE)
        return Mixer(plan_for(sung)).add_section(zip([at_rate(first, RATE), quiet], sung, strict=True)).samples

    assert np.allclose(together(1 / 32), together(1), atol=0.01)


def test_drift_and_missed_intervals_are_told_apart():
    sinking, missing = SectionFaults(), SectionFaults()
    for seed in range(2):
        sinking.add(assess_singing(sing(tune(), drift_cents=-80, seed=seed), tune()))
        missing.add(assess_singing(sing(tune(), wrong={14: -1.5}, seed=seed), tune()))
    assert sinking.intervals() == []
    assert sinking.drift()[-1].cents == pytest.approx(-70, abs=20)
    (octave,) = missing.intervals()
    assert (octave.semitones, octave.singers, octave.cents) == (12, 2, pytest.approx(-150, abs=25))
    assert max(abs(bar.cents) for bar in missing.drift()) < 20
