"""What the string diagram shows of a version."""

import msgspec

from apps.guzheng.models import SavedFingering
from apps.library.models import Version
from mused_engine.fingering.finger import finger
from mused_engine.fingering.result import FingeredNote, Fingering
from mused_engine.guzheng.instrument import tuning_named
from mused_engine.score.spelling import Degree, tone_of_degree


class Stringing(msgspec.Struct):
    tuning: str
    tonic_pitch: float  # jianpu's undotted 1
    open_pitches: tuple[int, ...]  # from string 1 down


class VersionStrings(msgspec.Struct):
    stringing: Stringing
    notes: tuple[FingeredNote, ...]


def stringing_of(fingering: Fingering) -> Stringing:
    tuning = tuning_named(fingering.tuning or "")
    return Stringing(tuning.name, tone_of_degree(Degree(1, 0, 0), tuning.fifths).pitch, tuning.open_pitches)


def strings_of(version: Version, *, key: str | None = None) -> VersionStrings:
    """The fingering that was saved with it, if in that tuning, or else the written signs with proposals in between."""
    saved = SavedFingering.objects.filter(version=version, instrument="guzheng").first()
    fingering = saved.fingering if saved else None
    if fingering is None or key not in (None, fingering.tuning):
        fingering = finger(version.score, instrument="guzheng", key=key)
    return VersionStrings(stringing_of(fingering), fingering.notes)
