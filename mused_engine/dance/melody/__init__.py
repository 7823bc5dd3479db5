"""The leading line of a mix, sung or played."""

import numpy as np
from swift_f0 import SwiftF0, segment_notes

from mused_engine.audio.features import Features
from mused_engine.dance.elements import MelodyNote

METHOD = "swift-f0 1"


def melody_of_mix(features: Features) -> tuple[MelodyNote, ...]:
    notes = segment_notes(SwiftF0(threads=1).detect(features.audio.samples, features.audio.rate))
    return tuple(MelodyNote(n.start, n.end, float(69 + 12 * np.log2(n.pitch_hz / 440))) for n in notes)
