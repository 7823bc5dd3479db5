"""What the analysis found in a track, in the short form that its page shows beside the teacher's corrections."""

from collections.abc import Sequence

import msgspec
import numpy as np

from apps.dance.styles import guess_styles
from mused_engine.dance.corrections import Corrections
from mused_engine.dance.elements import Elements, Pentatonic
from mused_engine.errors import Notice
from mused_engine.metres import Metre
from mused_engine.notes import MelodyNote

CONTOUR_POINTS = 120
STRAY_SHARE = 0.02
"""Of the melody's time, at either end of its range: a few notes heard in the wrong octave must not widen it."""


class MelodyOutline(msgspec.Struct, frozen=True):
    lowest: int
    highest: int
    contour: list[float | None]  # The pitch in equal stretches of the track; None where the melody rests.


class StyleGuess(msgspec.Struct, frozen=True):
    label: str
    probability: float


class TrackFindings(msgspec.Struct, frozen=True):
    tempo_bpm: float | None
    beats_per_bar: Metre | None
    free_time_s: float  # in all
    melody: MelodyOutline | None
    key: str | None
    pentatonic: Pentatonic | None
    pentatonic_by_rule: Pentatonic | None
    emotion: dict[str, float]
    styles: list[StyleGuess]  # for the corrected tempo and metre
    methods: dict[str, str]
    doubt: Notice | None


def findings_of(elements: Elements, corrections: Corrections) -> TrackFindings:
    rhythm, harmony = elements.rhythm, elements.harmony
    styles = guess_styles(corrections.tempo_bpm or rhythm.tempo_bpm, corrections.beats_per_bar or rhythm.beats_per_bar)
    return TrackFindings(
        tempo_bpm=rhythm.tempo_bpm,
        beats_per_bar=rhythm.beats_per_bar,
        free_time_s=sum(end_s - start_s for start_s, end_s in rhythm.free_time_s),
        melody=_outline(elements.melody, elements.duration_s) if elements.melody else None,
        key=harmony.key,
        pentatonic=harmony.pentatonic,
        pentatonic_by_rule=harmony.pentatonic_by_rule,
        emotion=elements.emotion,
        styles=[StyleGuess(*guess) for guess in styles],
        methods=elements.methods,
        doubt=elements.doubt,
    )


def _outline(melody: Sequence[MelodyNote], duration_s: float) -> MelodyOutline:
    onsets_s, offsets_s, pitches = np.array([(note.onset_s, note.offset_s, note.pitch) for note in melody]).T
    lengths_s = np.maximum(offsets_s - onsets_s, 0.01)
    ends = np.quantile(pitches, [STRAY_SHARE, 1 - STRAY_SHARE], weights=lengths_s, method="inverted_cdf")
    contour = []
    for point in range(CONTOUR_POINTS):
        start_s, end_s = point * duration_s / CONTOUR_POINTS, (point + 1) * duration_s / CONTOUR_POINTS
        sounding = pitches[(onsets_s < end_s) & (offsets_s > start_s)].clip(*ends)
        contour.append(round(float(sounding.mean()), 1) if len(sounding) else None)
    return MelodyOutline(round(ends[0]), round(ends[1]), contour)
