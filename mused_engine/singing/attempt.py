"""What the singer did with each note of the tune: the alignment, run twice and read out note by note."""

from dataclasses import dataclass

import numpy as np

from mused_engine.arrays import Bools, Floats, Ints
from mused_engine.singing.align import EXTRA, FULL_WEIGHT, Alignment, Costs, Tune, align
from mused_engine.singing.sounds import Sounds, Voice
from mused_engine.singing.spans import SpanCosts, Spans, spans_of, within_octave

COSTS, SPAN_COSTS = Costs(), SpanCosts()
FAITHFUL_SLIP = 0.35
"""Where lengths are typically this near the written ones, as a log ratio, the rhythm can help to place the notes."""
FAITHFUL_RHYTHM, LOOSE_RHYTHM = 1.0, 0.3
SAME_NOTE_SEMITONES = 0.7
OTHER_NOTE_SEMITONES = 1.5
"""Further than this from a note's main pitch, the voice is on an ornament or an added note that was slurred to it."""
TELLING_S = 6.5
"""In fewer steady seconds than this, a poor attempt cannot be told from another tune, and is taken for an attempt."""


@dataclass(frozen=True, eq=False)
class Attempt:
    """A row for each note that was sung, in the tune's order. Of a note sung twice, the later counts."""

    notes: Ints
    onsets_s: Floats
    ends_s: Floats
    offsets: Floats  # semitones above the written pitch
    weights: Floats  # steady frames
    wobbles: Floats  # semitones by which the voice typically strays within the note
    resumed: Bools  # the note does not follow on from the row before
    new_key: Bools
    returns: Ints  # the notes to which the singer went back
    extra_notes: int
    stray_weight: float  # steady frames of the extra notes
    cost: float  # of the alignment


def attempt_at(tune: Tune, voice: Voice, sounds: Sounds) -> Attempt:
    spans = spans_of(sounds, SPAN_COSTS)
    found = _best_alignment(tune, sounds, spans)
    sung = np.flatnonzero(found.notes != EXTRA)
    rows = sung[::-1][np.unique(found.notes[sung[::-1]], return_index=True)[1]]
    notes, starts, ends = found.notes[rows], sounds.starts[found.firsts[rows]], sounds.ends[found.lasts[rows]]
    mains = spans.pitches[found.firsts, found.lasts - found.firsts][rows]
    centres = [_centre_near(voice, *each) for each in zip(starts, ends, mains, strict=True)]
    pitches, wobbles = np.reshape(centres, (-1, 2)).T
    weight_before = np.append(0, sounds.weights.cumsum())
    weights = weight_before[found.lasts + 1] - weight_before[found.firsts]
    went_back = found.jumped[sung] & (np.diff(found.notes[sung], prepend=-1) <= 0)
    return Attempt(
        notes=notes,
        onsets_s=sounds.starts_s[found.firsts[rows]],
        ends_s=sounds.ends_s[found.lasts[rows]],
        offsets=pitches - tune.pitches[notes],
        weights=weights[rows],
        wobbles=wobbles,
        resumed=np.diff(found.jumped.cumsum()[rows], prepend=-1) != 0,
        new_key=found.new_key[rows],
        returns=found.notes[sung[went_back]],
        extra_notes=_extra_notes(found, sounds),
        stray_weight=float(weights[found.notes == EXTRA].sum()),
        cost=found.cost,
    )


def _centre_near(voice: Voice, start: int, end: int, main: float) -> tuple[float, float]:
    """A blend of two pitches would be one that was never sung, so frames far from the `main` one hardly count."""
    apart = np.nan_to_num(within_octave(voice.pitch[start:end] - main))
    return voice.centre(start, end, 1 / (1 + (apart / OTHER_NOTE_SEMITONES) ** 8))


def _best_alignment(tune: Tune, sounds: Sounds, spans: Spans) -> Alignment:
    """The first pass learns the tempo, and whether the singer keeps to the written rhythm."""
    written_s = np.diff(tune.onsets_s)
    held_s = sounds.starts_s[sounds.weights >= FULL_WEIGHT / 2]
    guess = np.log(np.median(np.diff(held_s)) / np.median(written_s)) if len(held_s) > 1 else 0.0
    costs = COSTS if sounds.steady_s > TELLING_S else COSTS._replace(aside=2 * COSTS.aside)
    found = align(spans, tune, costs._replace(rhythm=LOOSE_RHYTHM), tempo=float(guess))
    pairs = np.flatnonzero((found.notes[:-1] != EXTRA) & (np.diff(found.notes) == 1))
    if not len(pairs):
        return found
    tempos = np.log(np.diff(spans.starts_s[found.firsts])[pairs] / written_s[found.notes[pairs]])
    faithful = np.percentile(np.abs(tempos - np.median(tempos)), 70) < FAITHFUL_SLIP
    costs = costs._replace(rhythm=FAITHFUL_RHYTHM if faithful else LOOSE_RHYTHM)
    return align(spans, tune, costs, tempo=float(np.median(tempos[:12])))


def _extra_notes(found: Alignment, sounds: Sounds) -> int:
    """Held notes that the score lacks. What runs on from a note at its own pitch is more of that note."""
    firsts, lasts = found.firsts[found.notes == EXTRA], found.lasts[found.notes == EXTRA]
    runs_on = (sounds.attacks[firsts] < 1) & (
        np.abs(sounds.pitches[firsts] - sounds.pitches[firsts - 1]) < SAME_NOTE_SEMITONES
    )
    held = [sounds.weights[first : last + 1].sum() >= FULL_WEIGHT for first, last in zip(firsts, lasts, strict=True)]
    return int(np.sum(np.array(held, np.bool_) & ~runs_on))
