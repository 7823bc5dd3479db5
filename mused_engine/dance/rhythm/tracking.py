"""From a recording's features to its rhythm."""

from pathlib import Path

import numpy as np

from mused_engine.arrays import Floats
from mused_engine.audio.features import Features
from mused_engine.dance.elements import Rhythm
from mused_engine.dance.rhythm.cues import FRAME_S, Cues
from mused_engine.dance.rhythm.evidence import Evidence
from mused_engine.dance.rhythm.stretches import stretches_of
from mused_engine.networks.running import shipped

FRAME_WEIGHTS = Path(__file__).with_name("weights") / "frames.safetensors"
PERIOD_WEIGHTS = FRAME_WEIGHTS.with_name("periods.safetensors")
FEWEST_BEATS = 4


def rhythm_of(features: Features) -> Rhythm:
    cues = Cues.of(features)
    evidence = Evidence.of(cues, shipped(FRAME_WEIGHTS), shipped(PERIOD_WEIGHTS))
    pulsed, free = stretches_of(features.mel, evidence.pulse_odds())
    free_s = tuple((round(part.start * FRAME_S, 2), round((part.stop - 1) * FRAME_S, 2)) for part in free)
    runs = [run for run in map(evidence.beats, pulsed) if len(run) >= FEWEST_BEATS]
    if not runs:
        return Rhythm((), (), None, None, free_s)
    metre, places = evidence.bars(runs)
    runs_s = [evidence.seconds(run) for run in runs]
    beats_s = np.concatenate(runs_s).round(3)
    return Rhythm(tuple(beats_s.tolist()), tuple(beats_s[places == 0].tolist()), _tempo_bpm(runs_s), metre, free_s)


def _tempo_bpm(runs_s: list[Floats]) -> float:
    """The median over spans of a few beats, in which the error of each beat's time counts for little."""
    span = FEWEST_BEATS - 1
    return round(float(60 * span / np.median(np.concatenate([run[span:] - run[:-span] for run in runs_s]))), 2)
