"""When each clap, knock or chanted syllable of a take begins."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy.ndimage import maximum_filter1d, uniform_filter1d
from scipy.signal import find_peaks

from mused_engine.arrays import Bools, Floats, Ints, Singles
from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import FRAME_S, track_pitch
from mused_engine.audio.spectra import RATE, magnitudes, padded

BEEP_HZ, BEEP_SPREAD_HZ = 2093, 280
"""The page's click is this one tone. Nothing is heard near it, or near the overtones that a small speaker adds."""
HOP = 64
HOP_S = HOP / RATE
DEPTH_DB = 45
"""Whatever lies this far under a band's loud moments is silence, however clean the recording."""

CLAP_WINDOW, CLAP_EDGES_HZ = 256, (180, 450, 800, 1250, 1800, 3000, 3900, 5000, 6000, 7600)
CLAP_PAST = slice(-10, -3)
"""A rise is measured from the loudest of these earlier frames, which the flicker of reverberation seldom passes."""
CLAP_RISE_DB, CLAP_APART_S = 2.5, 0.06
"""Noise alone rises less, and hands do not clap faster."""
FAINT_DB = 20
"""A sound this far under the take's strong claps is a chair or a neighbour."""
FLICKER_DB, FLICKER_RISE_DB = 12, 6
"""One that is this far under them must also stand out by this much."""
ECHO_S, ECHO_DB, ECHO_SPREAD_S, ECHO_SHARE = 0.25, 3, 0.0045, 0.4
"""An echo is weaker than its clap, and follows this share of the strong claps at a delay more exact than hands keep."""
FEWEST_ECHOES = 3

VOWEL_WINDOW, VOWEL_EDGES_HZ = 512, (120, 300, 450, 600, 800, 1000, 1250, 1500, 1800, 3000, 3900)
VOWEL_PAST = slice(-16, -9)
VOWEL_RISE_DB, VOWEL_APART_S, VOWEL_S = 3.0, 0.13, 0.1
"""A rise counts as far as the next VOWEL_S has a pitch, which passes over breaths and consonants."""
CLAP_LAG, VOWEL_LAG = 1, 5
"""Frames from an onset to the peak of its rise."""
CHANTED_SHARE = 0.4
"""A take is chanted if this share of its loud frames has a pitch that lasts."""
LOUD_DB, PITCHED_FRAMES = 20, 5


def find_onsets(audio: Audio) -> Floats:
    """In seconds, for audio at the decoder's default rate. A syllable begins with its vowel, as it is heard to."""
    take, track = padded(audio.samples), track_pitch(audio)
    pitched = ~np.isnan(track.pitch)
    lasting = maximum_filter1d(uniform_filter1d(pitched.astype(float), PITCHED_FRAMES), PITCHED_FRAMES) > 0.99
    loud = track.loudness_db > np.percentile(track.loudness_db, 98) - LOUD_DB
    loud &= track.loudness_db >= np.median(track.loudness_db[loud])
    return (_vowels(take, pitched) if lasting[loud].mean() > CHANTED_SHARE else _claps(take)).clip(0)


def _claps(take: Singles) -> Floats:
    power = _band_power(take, CLAP_WINDOW, CLAP_EDGES_HZ)
    rise_db = _rise_db(uniform_filter1d(power, 2, axis=0), CLAP_PAST)
    frames = _peaks(rise_db, CLAP_RISE_DB, CLAP_APART_S)
    if not len(frames):
        return np.empty(0)
    levels_db = _levels_db(power, frames, lasting_s=0.02)
    under_db = _strong_db(levels_db, rise_db[frames]) - levels_db
    kept = (under_db < FAINT_DB) & ((under_db < FLICKER_DB) | (rise_db[frames] > FLICKER_RISE_DB))
    kept &= ~_echoes(frames.astype(np.float64) * HOP_S, levels_db, strong=under_db < ECHO_DB)
    return np.asarray((frames[kept] - CLAP_LAG) * HOP_S)


def _echoes(times_s: Floats, levels_db: Floats, *, strong: Bools) -> Bools:
    earlier = np.arange(len(times_s))[:, None] - np.arange(1, int(ECHO_S / CLAP_APART_S) + 1)
    delays_s = times_s[:, None] - times_s[earlier.clip(0)]
    weaker = (earlier >= 0) & (delays_s < ECHO_S) & (levels_db[earlier.clip(0)] - levels_db[:, None] > ECHO_DB)
    usual_s = np.sort(delays_s[weaker & strong[earlier.clip(0)]])
    alike = np.searchsorted(usual_s, delays_s + ECHO_SPREAD_S) - np.searchsorted(usual_s, delays_s - ECHO_SPREAD_S)
    return np.asarray((weaker & (alike >= max(FEWEST_ECHOES, ECHO_SHARE * strong.sum()))).any(axis=1))


def _vowels(take: Singles, pitched: Bools) -> Floats:
    power = _band_power(take, VOWEL_WINDOW, VOWEL_EDGES_HZ)
    ahead = round(VOWEL_S / FRAME_S)
    pitch_follows = sliding_window_view(np.pad(pitched, (0, ahead)), ahead).mean(axis=1)
    rise_db = _rise_db(uniform_filter1d(power, 3, axis=0), VOWEL_PAST)
    rise_db *= np.interp(np.arange(len(power)) * HOP_S, np.arange(len(pitch_follows)) * FRAME_S, pitch_follows)
    frames = _peaks(rise_db, VOWEL_RISE_DB, VOWEL_APART_S)
    if not len(frames):
        return np.empty(0)
    levels_db = _levels_db(power, frames, lasting_s=VOWEL_S)
    return np.asarray((frames[levels_db > _strong_db(levels_db, rise_db[frames]) - FAINT_DB] - VOWEL_LAG) * HOP_S)


def _band_power(take: Singles, window: int, edges_hz: tuple[int, ...]) -> Singles:
    hz = np.fft.rfftfreq(window, 1 / RATE)
    clear = np.abs(hz - BEEP_HZ * np.round(hz / BEEP_HZ).clip(1)) > BEEP_SPREAD_HZ
    bands = ((np.digitize(hz, edges_hz)[:, None] == np.arange(1, len(edges_hz))) & clear[:, None]).astype(np.float32)
    return np.concatenate([chunk**2 @ bands for chunk in magnitudes(take, window=window, size=window, hop=HOP)])


def _rise_db(power: Singles, past: slice) -> Floats:
    """The mean over the bands. Before the take there is its own noise, so that its start is no onset."""
    noise, loud = np.percentile(power, [10, 99.5], axis=0)
    floor = noise + max(loud.max(), power.max() / 100, 1e-9) * 10 ** (-DEPTH_DB / 10)
    levels_db = 10 * np.log10(np.vstack([np.tile(2 * noise, (-past.start, 1)), power]) + floor)
    before_db = sliding_window_view(levels_db, past.stop - past.start, axis=0)[: len(power)].max(axis=2)
    return np.asarray((levels_db[-past.start :] - before_db).clip(0).mean(axis=1))


def _peaks(rise_db: Floats, least_db: float, apart_s: float) -> Ints:
    """The first frame may be one, since a trimmed take begins with its first stroke."""
    return np.asarray(find_peaks(np.append(0, rise_db), height=least_db, distance=apart_s / HOP_S)[0] - 1)


def _levels_db(power: Singles, frames: Ints, *, lasting_s: float) -> Floats:
    following = (frames[:, None] + np.arange(-1, round(lasting_s / HOP_S))).clip(0, len(power) - 1)
    return np.asarray(10 * np.log10(power[following].sum(axis=2).mean(axis=1) + 1e-12))


def _strong_db(levels_db: Floats, rises_db: Floats) -> float:
    """The level of a firm stroke: not the loudest sound, which may be the phone being put down."""
    return float(np.quantile(levels_db, 0.7, weights=rises_db**2, method="inverted_cdf"))
