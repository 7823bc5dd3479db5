"""Telling a metronome, an instrument or the page's own player from the singer.

A string or a synthesiser holds its partials still, or shakes them like clockwork, on the pitches of equal temperament.
A voice may do so for a moment, but not for note after note. Timbre is not used, so a plain voice still passes.
"""

from dataclasses import replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.fft import rfft

from mused_engine.arrays import Bools, Floats
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S
from mused_engine.singing.sounds import Sounds, Voice

WINDOW = 1024
LOWEST_HZ, HIGHEST_HZ = 60, 2500
STILL_CENTS = 6.0
"""The most that a still partial moves in a tenth of a second."""
TUNED_CENTS = 7.0
FIXED_SHARE = 0.3
"""One sung sound in thirty has this share of its power in still, tuned partials, and nearly every played one."""
VIBRATO_FRAMES = np.arange(8, 16, 0.25)
"""Periods from 4 to 8 Hz."""
CLOCKWORK = 0.3
"""A machine's pitch differs a whole period later by under this share of what it does half a period later."""
VIBRATO_SEMITONES, VIBRATO_TUNED_SEMITONES = 0.07, 0.12
WIDEST_VIBRATO_SEMITONES = 0.9
CLICK_FRAMES, CLICK_ECHO_FRAMES, CLICK_FALL_DB = 4, 24, 15.0
"""A click is near its peak only for so long, and has died away by so much when its echo ends."""
UNDER_THE_VOICE_DB, STANDS_OUT_DB = 5.0, 3.0
LEAK_FRAMES = 30
"""So much playback under the singer's level shows that it is there throughout."""
NEARBY_SOUNDS, MOSTLY = 4, 0.65
STRETCH_SOUNDS, OFTEN = 14, 0.4
"""Shares of machine-like sounds that a steady, well-tuned singer does not reach among so many."""
PRIOR_FRAMES = 40


def without_playback(audio: Audio, voice: Voice, sounds: Sounds) -> Voice:
    """The voice, silent wherever what was tracked is not the singer."""
    if not len(sounds):
        return voice
    played, floor_db = _played(audio, voice, sounds)
    kept = voice.loudness_db > floor_db
    for start, end in zip(sounds.starts[played], sounds.ends[played], strict=True):
        kept[start:end] = False
    return replace(voice, pitch=np.where(kept, voice.pitch, np.nan), steadiness=voice.steadiness * kept)


def _played(audio: Audio, voice: Voice, sounds: Sounds) -> tuple[Bools, float]:
    """Which sounds are not the singer's, and the level under which nothing is.

    One sign is not enough. A sound needs two of being like a machine's, being among others that are, and being quieter
    than the singer.
    """
    spans = list(zip(sounds.starts.tolist(), sounds.ends.tolist(), strict=True))
    clicks = np.array([_is_click(voice.loudness_db, *span) for span in spans])
    tuned = np.abs(sounds.pitches - np.rint(sounds.pitches)) < VIBRATO_TUNED_SEMITONES
    shaken = [is_tuned and _is_clockwork(voice.tracked, *span) for is_tuned, span in zip(tuned, spans, strict=True)]
    suspect = clicks | np.array(shaken) | (_fixed_shares(audio, sounds) > FIXED_SHARE)
    if suspect.all():
        return suspect, -np.inf
    singer_db = np.percentile(sounds.levels_db[~suspect], 60, weights=sounds.weights[~suspect], method="inverted_cdf")
    quiet = sounds.levels_db < singer_db - UNDER_THE_VOICE_DB
    crowded = _share(suspect, sounds.weights, -NEARBY_SOUNDS, NEARBY_SOUNDS) > MOSTLY
    played = clicks | (suspect & (quiet | crowded)) | (quiet & crowded)
    if suspect.any():
        # In the midst of playing, what is unlike a machine is the playing's own blur, unless it stands out.
        sides = _share(suspect, sounds.weights, -STRETCH_SOUNDS, -1), _share(suspect, sounds.weights, 1, STRETCH_SOUNDS)
        ordinary = sounds.levels_db < np.percentile(sounds.levels_db[suspect], 90) + STANDS_OUT_DB
        played |= (np.minimum(*sides) > OFTEN) & ordinary
    leak = suspect & quiet
    if sounds.weights[leak].sum() < max(LEAK_FRAMES, OFTEN * sounds.weights[quiet].sum()):
        return played, -np.inf
    return played, min(np.percentile(sounds.levels_db[leak], 75) + STANDS_OUT_DB, singer_db - 2 * UNDER_THE_VOICE_DB)


def _share(marked: Bools, weights: Floats, first: int, last: int) -> Floats:
    """For each sound, the marked share of those from `first` to `last` places away.

    Where those are few or brief, it leans towards the share in the whole take.
    """
    sums = np.pad(np.cumsum([weights * marked, weights], axis=1), ((0, 0), (1, 0)))
    places = np.arange(len(weights))
    some, whole = sums[:, (places + last + 1).clip(0, len(weights))] - sums[:, (places + first).clip(0, len(weights))]
    return np.asarray((some + PRIOR_FRAMES * sums[0, -1] / sums[1, -1]) / (whole + PRIOR_FRAMES))


def _is_click(loudness_db: Floats, start: int, end: int) -> bool:
    around = loudness_db[max(start - CLICK_ECHO_FRAMES // 2, 0) : end]
    peak = around.max()
    brief = end - start <= CLICK_ECHO_FRAMES and (around > peak - 6).sum() <= CLICK_FRAMES
    return bool(brief and around[-1] < peak - CLICK_FALL_DB)


def _is_clockwork(pitch: Floats, start: int, end: int) -> bool:
    frames, reach = np.arange(start, end), int(VIBRATO_FRAMES[-1]) + 1
    known = np.arange(max(start - reach, 0), min(end + reach, len(pitch)))

    def change(lags: Floats) -> Floats:
        """By lag, the typical change of pitch, looking whichever way stays within the note."""
        later, earlier = (
            np.interp(frames + way * lags[:, None], known, pitch[known], np.nan, np.nan) for way in (1, -1)
        )
        changes = np.fmin(np.abs(later - pitch[frames]), np.abs(earlier - pitch[frames]))
        return np.asarray(np.median(np.nan_to_num(changes, nan=1), axis=1))

    whole, half = change(VIBRATO_FRAMES), change(VIBRATO_FRAMES / 2)
    return bool(((half > VIBRATO_SEMITONES) & (half < WIDEST_VIBRATO_SEMITONES) & (whole < CLOCKWORK * half)).any())


def _fixed_shares(audio: Audio, sounds: Sounds) -> Floats:
    """For each sound, the share of its power that lies in still, exactly tuned partials."""
    hop = round(FRAME_S * audio.rate)
    # Each partial's exact frequency, from its turn of phase over one hop, at three moments around the middle.
    reach = ((sounds.ends - sounds.starts) // 5).clip(1, 4) * hop
    moments = ((sounds.starts + sounds.ends) * hop // 2)[:, None] + reach[:, None] * [-1, 0, 1]
    samples = np.pad(audio.samples, (0, max(WINDOW + hop - len(audio.samples), 0)))
    firsts = (moments - (WINDOW + hop) // 2).clip(0, len(samples) - WINDOW - hop)
    bins = np.arange(LOWEST_HZ * WINDOW // audio.rate, HIGHEST_HZ * WINDOW // audio.rate)
    frames, window = sliding_window_view(samples, WINDOW), np.hanning(WINDOW).astype(np.float32)
    before, after = (rfft(frames[firsts + later] * window)[..., bins] for later in (0, hop))
    turns = np.angle(after * before.conj() * np.exp(-2j * np.pi * bins * hop / WINDOW)) / (2 * np.pi)
    cents = 1200 * np.log2(np.maximum(bins / WINDOW + turns / hop, 1e-6) * audio.rate / 440)
    fixed = (np.ptp(cents, axis=1) < STILL_CENTS) & (np.abs((cents.mean(1) + 50) % 100 - 50) < TUNED_CENTS)
    power = np.abs(before).mean(1, dtype=np.float64) ** 2
    return np.asarray((power * fixed).sum(1) / np.maximum(power.sum(1), np.finfo(np.float64).tiny))
