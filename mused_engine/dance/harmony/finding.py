"""From what the network hears to the harmony that is reported."""

from collections.abc import Sequence

import numpy as np
from scipy.special import log_softmax

from mused_engine.arrays import Floats, Singles
from mused_engine.audio.features import PITCH_FRAME_S, Features
from mused_engine.dance.elements import Harmony, Rhythm
from mused_engine.dance.harmony.chords import chords_in
from mused_engine.dance.harmony.hearing import NO_LEAD, Heard, hear
from mused_engine.dance.harmony.names import name_of_key, signature_of
from mused_engine.dance.harmony.pentatonic import by_network, by_rule, tune_of
from mused_engine.dance.harmony.semitones import Semitones
from mused_engine.frames import run_starts, steadiest
from mused_engine.notes import MelodyNote
from mused_engine.score.model import Score
from mused_engine.score.playing import perform

MELODY_VOTE = 2.5
"""In nats a frame: enough to settle a doubt, and too little for a wrong melody to overrule what sounds."""
NOTE_COST = 1.0
"""In nats, for each change of the leading tone."""
FEWEST_TONES = 3
"""With fewer pitch classes there is no key to speak of."""
SIGNATURE_VOTE = 3.0
"""In nats, for the two keys of a signature. No signature gets no vote, since many MIDI files just leave it out."""


def harmony_of(features: Features, rhythm: Rhythm, melody: Sequence[MelodyNote]) -> Harmony:
    """Of a recording. `melody` may be empty or wrong."""
    semitones = Semitones.heard(features.pitches, features.audio.duration_s)
    heard = hear(semitones)
    tune = lead_of(heard.lead, tune_of(melody) - (0, 0, semitones.tuning))
    return _harmony(heard, heard.keys, tune, rhythm, semitones.duration_s)


def harmony_of_score(score: Score, rhythm: Rhythm, melody: Sequence[MelodyNote]) -> Harmony:
    """Of a score as it is played, with `melody` its leading line."""
    semitones = Semitones.played(perform(score))
    heard = hear(semitones)
    signed = [any(bar.fifths and (bar.fifths - signature_of(key)) % 12 == 0 for bar in score.bars) for key in range(24)]
    keys = heard.keys + SIGNATURE_VOTE * np.array(signed, np.float32)
    return _harmony(heard, keys, tune_of(melody), rhythm, semitones.duration_s)


def lead_of(log_odds: Singles, melody: Floats) -> Floats:
    """The leading line as a tune of pitch classes."""
    log_odds = log_softmax(log_odds, axis=1)
    for onset_s, offset_s, pitch in melody.tolist():
        log_odds[round(onset_s / PITCH_FRAME_S) : round(offset_s / PITCH_FRAME_S), round(pitch) % 12] += MELODY_VOTE
    path = steadiest(log_odds, np.full(len(log_odds), NOTE_COST))
    firsts = run_starts(path)
    edges_s = np.append(firsts, len(path)) * PITCH_FRAME_S
    return np.asarray(np.column_stack([edges_s[:-1], edges_s[1:], path[firsts]])[path[firsts] != NO_LEAD])


def _harmony(heard: Heard, keys: Singles, tune: Floats, rhythm: Rhythm, duration_s: float) -> Harmony:
    key = int(keys.argmax())
    chords = chords_in(heard.chords, rhythm, duration_s=duration_s, fifths=signature_of(key))
    pitched = any(chord.label != "N" for chord in chords) or len(set(np.rint(tune[:, 2]) % 12)) >= FEWEST_TONES
    return Harmony(name_of_key(key) if pitched else None, chords, by_network(tune), by_rule(tune))
