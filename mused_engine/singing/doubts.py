"""Whether a take is an attempt at the passage at all. A poor attempt gets a low score; only the rest are refused."""

import numpy as np

from mused_engine.audio.pitch import FRAME_S
from mused_engine.errors import Notice
from mused_engine.singing.align import FULL_WEIGHT, Tune
from mused_engine.singing.attempt import TELLING_S, Attempt, attempt_at
from mused_engine.singing.sounds import Sounds, Voice
from mused_engine.singing.tuning import Tuning

IN_TUNE_SEMITONES = 0.6
"""Fixed, so that the teacher's tolerance has no say in which takes are assessed."""
CONVINCING_SHARE = 0.75
"""With this share of the sound on the right notes, the take is this passage."""
SPOKEN_HELD_SHARE, SPOKEN_STEADINESS = 0.25, 0.62
"""Speech spends under a fifth of its voiced time on held pitches, and glides through the rest."""
FEWEST_NOTES = 3
SHORT_PASSAGE_NOTES = 16
FEWEST_NOTES_OF_MANY, FEWEST_SHARE = 8, 0.2
"""A longer passage needs this many notes, or this share of its own if that is fewer."""
FAINT_S = 1.0
DECOY_COST_SHARE = 0.85
"""The passage must cost less than this share of what the same notes do upside down, backwards or shuffled."""


def doubt_about(
    attempt: Attempt, tuning: Tuning, tune: Tune, voice: Voice, *, heard: Sounds, sounds: Sounds
) -> Notice | None:
    """`sounds` are what is left of those `heard` without the playback."""
    count, sung = len(tune.pitches), len(attempt.notes)
    if sung < min(FEWEST_NOTES_OF_MANY, FEWEST_SHARE * count) and count > SHORT_PASSAGE_NOTES:
        return no_attempt(heard, sounds)
    if sung < min(FEWEST_NOTES, count / 2) and not _is_tuneful(sounds):
        return no_attempt(heard, sounds)
    in_tune = np.abs(tuning.errors) < IN_TUNE_SEMITONES
    if _is_mostly_playback(heard, sounds) and in_tune.sum() < FEWEST_SHARE * count:
        return no_attempt(heard, sounds)
    if attempt.weights[in_tune].sum() > CONVINCING_SHARE * sounds.weights.sum():
        return None
    if _is_speech(sounds) and in_tune.sum() < max(CONVINCING_SHARE * sung, min(FEWEST_NOTES_OF_MANY, count)):
        return no_attempt(heard, sounds)
    if sounds.steady_s < TELLING_S:
        return None
    return no_attempt(heard, sounds) if _decoy_share(attempt, tune, voice, sounds) > DECOY_COST_SHARE else None


def _decoy_share(attempt: Attempt, tune: Tune, voice: Voice, sounds: Sounds) -> float:
    """What the passage costs to align, over what other tunes with its rhythm and its pitches do."""
    if np.ptp(tune.pitches) == 0:
        return 0
    rng = np.random.default_rng(0)
    decoys = (-tune.pitches, tune.pitches[::-1].copy(), rng.permutation(tune.pitches))
    return attempt.cost / float(
        np.median([attempt_at(tune._replace(pitches=each), voice, sounds).cost for each in decoys])
    )


def no_attempt(heard: Sounds, sounds: Sounds) -> Notice:
    """The likeliest reason why the passage was not found in the take."""
    if heard.steady_s > FAINT_S and _is_mostly_playback(heard, sounds):
        message = "Only an instrument or playback was heard, not a voice. Use headphones and sing near the microphone."
        return Notice("sung_only_playback", message)
    if (sounds.ends - sounds.starts).sum() * FRAME_S < FAINT_S:
        return Notice("sung_nothing", "No singing was heard. Sing closer to the microphone.")
    if _is_speech(sounds):
        return Notice("sung_only_speech", "This sounds like speech or noise, not singing.")
    if sounds.steady_s < TELLING_S:
        return Notice("sung_too_little", "Too little was sung to give a mark.")
    return Notice("sung_another_piece", "This does not sound like this piece, or like this part of it.")


def _is_mostly_playback(heard: Sounds, sounds: Sounds) -> bool:
    return sounds.steady_s < heard.steady_s / 2


def _is_tuneful(sounds: Sounds) -> bool:
    """Whether different pitches are held, as they are not in a whistle or a machine's hum."""
    held = sounds.pitches[sounds.weights >= FULL_WEIGHT]
    return len(held) >= FEWEST_NOTES and bool(np.ptp(held) > 1) and not _is_speech(sounds)


def _is_speech(sounds: Sounds) -> bool:
    held = sounds.weights[sounds.weights >= FULL_WEIGHT].sum()
    frames = (sounds.ends - sounds.starts).sum()
    return bool(held < SPOKEN_HELD_SHARE * frames and sounds.weights.sum() < SPOKEN_STEADINESS * frames)
