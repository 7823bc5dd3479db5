"""What the two networks say of a recording, and the beats and bars that follow from it."""

from dataclasses import dataclass

import numpy as np
from scipy.special import expit, log_softmax

from mused_engine.arrays import Floats, Ints, Singles
from mused_engine.dance.rhythm.cues import FRAME_S, FRAMES_PER_PITCH_FRAME, Cues, rows_at
from mused_engine.dance.rhythm.frames import BEAT, PLACE, PLACES, PULSE, frame_inputs, levels_of
from mused_engine.dance.rhythm.paths import PERIODS, bar_path, beat_path
from mused_engine.dance.rhythm.periodicity import CANDIDATES, WINDOW, likeness, period_inputs
from mused_engine.metres import Metre
from mused_engine.networks.running import Network

BEAT_ODDS = 2.5
"""Added to a frame's log odds of a beat, to cancel how rare beats are among frames."""
PERIOD_WEIGHT = 0.5
"""What the periodicity network's opinion counts for, against the frames' evidence for one beat."""
PERIOD_DOUBT = 0.003
"""No period is less likely than this, so that clear beats can overrule that network, as at a change of tempo."""
VAGUENESS_WEIGHT = 3.0
"""What it counts against a pulse when no one period stands out. Single notes in free time can fool the frames."""
PLACE_WEIGHT = 1.0
"""In choosing the metre, what the frames' mean opinion counts for against the periodicity network's."""


@dataclass(frozen=True, eq=False)
class Evidence:
    frames: Singles  # the frame network's outputs
    periods: Singles  # chances for each window, period of PERIODS, and metre
    windows: Floats  # where each frame lies among the windows' centres

    @classmethod
    def of(cls, cues: Cues, frame_network: Network, period_network: Network) -> "Evidence":
        count = len(cues.bands)
        room = max(count - WINDOW, 0)
        starts = np.linspace(0, room, -(-3 * room // WINDOW) + 1).astype(int)
        starts -= starts % FRAMES_PER_PITCH_FRAME
        scores = period_network(np.stack([period_inputs(likeness(cues, start)) for start in starts]))
        chances = np.exp(log_softmax(scores, axis=(1, 2)))
        # A whole number of frames stands for every candidate within a frame of it.
        near = np.clip(1.5 - np.abs(PERIODS[:, None] - CANDIDATES) / np.maximum(PERIODS[:, None] / 30, 1), 0, 1)
        windows = np.interp(np.arange(count), starts + WINDOW / 2, np.arange(len(starts)))
        return cls(frame_network(frame_inputs(levels_of(cues))), near.astype(np.float32) @ chances, windows)

    def pulse_odds(self) -> Singles:
        clearest = np.log(self.periods.sum(axis=2).max(axis=1, keepdims=True))
        return np.asarray(self.frames[:, PULSE] + VAGUENESS_WEIGHT * rows_at(clearest, self.windows)[:, 0])

    def beats(self, stretch: slice) -> Ints:
        scores = PERIOD_WEIGHT * np.log(self.periods.sum(axis=2) + PERIOD_DOUBT)
        scores -= scores.max(axis=1, keepdims=True)
        odds = self.frames[stretch, BEAT] + BEAT_ODDS
        return int(stretch.start) + beat_path(odds, rows_at(scores, self.windows[stretch]))

    def seconds(self, beats: Ints) -> Floats:
        """Finer than a frame: the centre of each beat's peak."""
        around = np.clip(beats[:, None] + np.arange(-2, 3), 0, len(self.frames) - 1)
        return np.asarray(np.average(around, weights=expit(self.frames[around, BEAT]) + 1e-6, axis=1) * FRAME_S)

    def period_chances(self, beats: Ints) -> Singles:
        """What the periodicity network gives to the period after each beat, in each metre."""
        return np.asarray(self.periods[self.windows[beats[:-1]].round().astype(int), np.diff(beats) - PERIODS[0]])

    def bars(self, runs: list[Ints]) -> tuple[Metre, Ints]:
        """The one metre that suits these runs of beats, and each beat's place in its bar."""
        chances = [log_softmax(self.frames[run, PLACE], axis=1) for run in runs]
        by_period = np.concatenate([self.period_chances(run) for run in runs]).sum(axis=0)
        scores, places = {}, {}
        for (metre, columns), chance in zip(PLACES.items(), by_period, strict=True):
            paths = [bar_path(run[:, columns]) for run in chances]
            places[metre] = np.concatenate([path for path, _ in paths])
            scores[metre] = PLACE_WEIGHT * sum(score for _, score in paths) / len(places[metre]) + np.log(chance + 1e-9)
        metre = max(scores, key=scores.__getitem__)
        return metre, places[metre]
