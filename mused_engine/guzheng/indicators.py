"""The catalogue of what guzheng playing is measured by. Light enough for the web process.

Each indicator is a share that was right. Sound does not tell which finger plucked, so a stroke's indicator is the share
of the notes written with that stroke that were right; the hand itself is marked by the teacher from video.
"""

from dataclasses import dataclass
from typing import Literal

from mused_engine.score.model import Mark

Group = Literal["stroke", "figure", "pitch", "rhythm", "technique", "hand"]


@dataclass(frozen=True)
class Indicator:
    name: str
    group: Group
    drill: tuple[Mark, ...]  # what a drill for it trains; several marks are a figure, played in this order

    @property
    def source(self) -> Literal["heard", "video"]:
        return "video" if self.group == "hand" else "heard"


FOUR_POINTS = (Mark.GOU, Mark.TUO, Mark.MO, Mark.TUO)

CATALOGUE = (
    Indicator("tuo", "stroke", (Mark.TUO,)),
    Indicator("pi", "stroke", (Mark.PI,)),
    Indicator("mo", "stroke", (Mark.MO,)),
    Indicator("gou", "stroke", (Mark.GOU,)),
    Indicator("da", "stroke", (Mark.DA,)),
    Indicator("lian", "stroke", (Mark.LIAN,)),
    Indicator("dacuo", "figure", (Mark.DACUO,)),
    Indicator("xiaocuo", "figure", (Mark.XIAOCUO,)),
    Indicator("mo_tuo", "figure", (Mark.MO, Mark.TUO)),
    Indicator("gou_tuo", "figure", (Mark.GOU, Mark.TUO)),
    Indicator("four_points", "figure", FOUR_POINTS),
    Indicator("arpeggio", "figure", (Mark.ARPEGGIO,)),
    Indicator("pitch", "pitch", (Mark.TUO,)),
    Indicator("leaps", "pitch", (Mark.GOU, Mark.TUO)),
    Indicator("pressing", "pitch", (Mark.PRESS,)),
    Indicator("intonation", "pitch", (Mark.PRESS,)),
    Indicator("cleanness", "pitch", (Mark.MO, Mark.TUO)),
    Indicator("completeness", "pitch", (Mark.TUO,)),
    Indicator("rhythm", "rhythm", (Mark.MO, Mark.TUO)),
    Indicator("evenness", "rhythm", FOUR_POINTS),
    Indicator("fluency", "rhythm", FOUR_POINTS),
    Indicator("slide_up", "technique", (Mark.SLIDE_UP,)),
    Indicator("slide_down", "technique", (Mark.SLIDE_DOWN,)),
    Indicator("slide_return", "technique", (Mark.SLIDE_RETURN,)),
    Indicator("vibrato", "technique", (Mark.VIBRATO,)),
    Indicator("tremolo", "technique", (Mark.TREMOLO,)),
    Indicator("glissando", "technique", (Mark.GLISSANDO_DOWN,)),
    Indicator("right_hand_shape", "hand", FOUR_POINTS),
    Indicator("left_hand_shape", "hand", (Mark.PRESS,)),
    Indicator("finger_use", "hand", FOUR_POINTS),
    Indicator("posture", "hand", (Mark.TUO,)),
)

BY_NAME = {indicator.name: indicator for indicator in CATALOGUE}
INDICATORS = tuple(indicator.name for indicator in CATALOGUE if indicator.source == "heard")
"""The names that an assessment may hold."""

TOLERANCE_CENTS = 50
"""A pressed note is correct within this, unless the teacher sets otherwise."""
