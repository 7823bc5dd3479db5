"""A sung take against its passage, from the file to the assessment. The job and the `assess` command come here."""

from functools import partial
from pathlib import Path
from typing import BinaryIO

import numpy as np
from msgspec.structs import replace

from mused_engine.arrays import Ints
from mused_engine.assessing import assess_file, refusal, warm_up_passage
from mused_engine.assessment import Assessment, NoteResult
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S, PitchTrack, track_pitch
from mused_engine.score.passage import Passage
from mused_engine.singing.align import Tune
from mused_engine.singing.attempt import attempt_at
from mused_engine.singing.doubts import doubt_about, no_attempt
from mused_engine.singing.indicators import TOLERANCE_CENTS
from mused_engine.singing.marks import Findings, bars_to_practise, indicators_of, remarks_on, score_of
from mused_engine.singing.playback import without_playback
from mused_engine.singing.sounds import sounds_of, voice_of
from mused_engine.singing.sung_line import sung_rows
from mused_engine.singing.synthetic import sing
from mused_engine.singing.tuning import tuning_of
from mused_engine.timing import timing_of

METHOD, VERSION = "beam-alignment", "3"
_refusal = partial(refusal, METHOD, VERSION)
HIGHEST_HZ = 1400
"""A soprano's top F."""
MOST_OPENINGS = 400


def assess_recording(
    source: Path | BinaryIO, passage: Passage, *, tolerance_cents: float = TOLERANCE_CENTS
) -> Assessment:
    assess = partial(assess_singing, passage=passage, tolerance_cents=tolerance_cents)
    return assess_file(source, assess, partial(_refusal, passage))


def assess_singing(audio: Audio, passage: Passage, *, tolerance_cents: float = TOLERANCE_CENTS) -> Assessment:
    """`audio` is at the decoder's default rate. A note is correct within `tolerance_cents` of the singer's own key."""
    # Frames are counted from the loudest sample, or a delay of part of a frame would cut the same singing otherwise.
    lead = -int(np.abs(audio.samples).argmax()) % round(FRAME_S * audio.rate)
    audio = Audio(np.pad(audio.samples, (lead, 0)), audio.rate)
    track = track_pitch(audio, highest_hz=HIGHEST_HZ)
    return assess_track(track, passage, tolerance_cents=tolerance_cents, audio=audio, lead_s=lead / audio.rate)


def assess_track(
    track: PitchTrack,
    passage: Passage,
    *,
    tolerance_cents: float = TOLERANCE_CENTS,
    audio: Audio | None = None,
    lead_s: float = 0,
) -> Assessment:
    """Without the `audio` that was tracked, everything in the track is taken for the singer's.

    Both begin `lead_s` before the recording.
    """
    voice = voice_of(track)
    heard = sounds_of(voice)
    if audio:
        voice = without_playback(audio, voice, heard)
    sounds = sounds_of(voice) if audio else heard
    if not len(sounds):
        return _refusal(passage, no_attempt(heard, sounds))
    rows = sung_rows(passage)
    tune = _tune_of(passage, rows)
    attempt = attempt_at(tune, voice, sounds)
    if not len(attempt.notes):
        return _refusal(passage, no_attempt(heard, sounds))
    tuning = tuning_of(attempt)
    if doubt := doubt_about(attempt, tuning, tune, voice, heard=heard, sounds=sounds):
        return _refusal(passage, doubt)

    timing = timing_of(tune.onsets_s[attempt.notes], attempt.onsets_s, resumed=attempt.resumed)
    found = Findings(attempt, tuning, timing, passage.bars[rows], tolerance_cents / 100)
    indicators = indicators_of(found)
    return Assessment(
        method=METHOD,
        method_version=VERSION,
        score=score_of(indicators),
        doubt=None,
        indicators={name: round(share, 3) for name, share in indicators.items()},
        notes=_results(passage, rows, found, lead_s),
        extra_notes=attempt.extra_notes,
        practise_bars=bars_to_practise(found),
        remarks=remarks_on(found),
    )


def warm_up() -> None:
    """Load the pitch model and the compiled alignment, so that the first take is as quick as the rest."""
    passage = warm_up_passage(60)
    assess_singing(sing(passage), passage)


def _tune_of(passage: Passage, rows: Ints) -> Tune:
    onsets_s = passage.onsets_s[rows]
    openings = np.flatnonzero(np.diff(passage.bars[rows], prepend=0))[:MOST_OPENINGS]
    return Tune(passage.pitches[rows], np.append(onsets_s, onsets_s[-1] + passage.durations_s[rows[-1]]), openings)


def _results(passage: Passage, rows: Ints, found: Findings, lead_s: float) -> tuple[NoteResult, ...]:
    """Grace notes, and the notes under the top one, are not judged."""
    judged = set(rows.tolist())
    results = [passage.unheard(row, "missed" if row in judged else "unsure") for row in range(len(passage))]
    attempt, correct, on_time = found.attempt, found.correct, found.on_time
    for place, row in enumerate(rows[attempt.notes]):
        late_s = float(found.timing.late_s[place])
        results[row] = replace(
            results[row],
            verdict="correct" if correct[place] else "wrong_pitch",
            heard_s=round(max(float(attempt.onsets_s[place]) - lead_s, 0), 3),
            heard_end_s=round(float(attempt.ends_s[place]) - lead_s, 3),
            cents=round(100 * float(found.tuning.errors[place]), 1),
            timing_ms=float(round(1000 * late_s)),
            timing="on_time" if on_time[place] else "late" if late_s > 0 else "early",
            key_cents=round(100 * float(found.tuning.keys[place])),
            drift_cents=round(100 * float(found.tuning.drifts[place])),
        )
    return tuple(results)
