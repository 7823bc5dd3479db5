"""The virtual choir. One take is in memory at a time, and one section."""

from collections.abc import Iterable

import numpy as np

from mused_engine.arrays import Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.limits import MAX_TAKE_S
from mused_engine.errors import InputError
from mused_engine.singing.choir.mix_plan import Plan, Sung
from mused_engine.singing.choir.stretching import Stretcher

RATE = 24000
"""Holds all of a voice but the top of its hiss."""
FADE_S = 0.03
LEVEL, PEAK = 0.12, 0.9
"""The root mean square that a result is given, unless its peaks would then pass `PEAK`."""


class Mixer:
    """Every singer is as loud as the others of their section, and every section as loud as the other sections."""

    def __init__(self, plan: Plan) -> None:
        if plan.duration_s > MAX_TAKE_S:
            message = f"Together the takes would last longer than the limit of {MAX_TAKE_S // 60} minutes."
            raise InputError("mix_too_long", message, minutes=MAX_TAKE_S // 60)
        self._plan = plan
        self._choir = np.zeros(round(plan.duration_s * RATE), np.float32)

    def add_section(self, takes: Iterable[tuple[Audio, Sung]]) -> Audio:
        """Returns the section alone. The takes are at `RATE`."""
        section, singers = np.zeros_like(self._choir), 0
        for audio, sung in takes:
            self._add_voice(section, audio, sung)
            singers += 1
        # Voices are out of phase with each other, so it is their powers that add up.
        self._choir += section / np.float32(np.sqrt(max(singers, 1)))
        return _at_listening_level(section)

    def choir(self) -> Audio:
        return _at_listening_level(self._choir)

    def _add_voice(self, section: Singles, audio: Audio, sung: Sung) -> None:
        stretcher, phrases = Stretcher(audio.samples, RATE), self._plan.phrases_of(sung)
        sounds = [stretcher.render(phrase.heard_s, phrase.wanted_s, phrase.semitones) for phrase in phrases]
        power = sum(float(sound @ sound) for sound in sounds) / sum(map(len, sounds))
        for phrase, sound in zip(phrases, sounds, strict=True):
            fade = np.linspace(0, 1, min(round(FADE_S * RATE), len(sound) // 2), dtype=np.float32)
            sound[: len(fade)] *= fade
            sound[len(sound) - len(fade) :] *= fade[::-1]
            sound /= np.sqrt(power) or 1
            start = max(round(phrase.wanted_s[0] * RATE), 0)
            section[start : start + len(sound)] += sound


def _at_listening_level(samples: Singles) -> Audio:
    level, peak = np.sqrt(samples @ samples / len(samples)), max(samples.max(), -samples.min())
    return Audio(samples / np.float32(max(level / LEVEL, peak / PEAK) or 1), RATE)
