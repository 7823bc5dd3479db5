"""When the elements of a track are only guesses."""

from collections.abc import Sequence

import numpy as np

from mused_engine.audio.decode import Audio
from mused_engine.classify.moments import moments_of
from mused_engine.classify.segmenting import segments_of
from mused_engine.dance.elements import Harmony, Rhythm
from mused_engine.errors import Notice
from mused_engine.notes import MelodyNote

SHORTEST_S = 5
"""About two bars, the least in which a metre can show."""
FEWEST_NOTES = 8
"""A score states its metre, so a shorter one needs only enough notes to show a key."""
HELD_NOTE_S, HELD_SHARE = 0.25, 0.25
"""A speaker's pitch seldom stays for this long. A track with this share of such notes is music, sung or played."""
PULSE_S, PULSE_SHARE = 10, 0.5
"""A beat kept for this long, and for this share of the track, is drumming. Rain can seem to keep one briefly."""
EXCERPTS, EXCERPT_S = 4, 10
"""Spread over the track, they tell what kind of sound it is at a cost that does not grow with it."""
MUSIC_SHARE = 0.25


def doubt_about(
    audio: Audio, rhythm: Rhythm, melody: Sequence[MelodyNote], harmony: Harmony, *, written: bool
) -> Notice | None:
    if audio.duration_s < SHORTEST_S and not (written and len(melody) >= FEWEST_NOTES):
        message = f"This is shorter than {SHORTEST_S} seconds, too short to be sure of its tempo, metre and key."
        return Notice("track_too_short", message, {"seconds": SHORTEST_S})
    held_s = sum(length_s for note in melody if (length_s := note.offset_s - note.onset_s) > HELD_NOTE_S)
    pulse_s = len(rhythm.beats_s) * 60 / rhythm.tempo_bpm if rhythm.tempo_bpm else 0
    drummed = pulse_s >= max(PULSE_S, PULSE_SHARE * audio.duration_s)
    musical = drummed or held_s >= HELD_SHARE * audio.duration_s or (pulse_s and harmony.key)
    if written or musical or _music_share(audio) >= MUSIC_SHARE:
        return None
    return Notice("track_not_music", "This sounds more like speech or noise than music, so these are only guesses.")


def _music_share(audio: Audio) -> float:
    excerpts = [stretch[: EXCERPT_S * audio.rate] for stretch in np.array_split(audio.samples, EXCERPTS)]
    duration_s = sum(map(len, excerpts)) / audio.rate
    segments = segments_of(moments_of(excerpts), "hmm-discriminative", duration_s=duration_s)
    sounding_s = sum(each.end_s - each.start_s for each in segments if each.label != "silence")
    return sum(each.end_s - each.start_s for each in segments if each.label == "music") / (sounding_s or 1)
