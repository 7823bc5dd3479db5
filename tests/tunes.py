"""Starter tunes as text, and as a synthetic voice hums them."""

from functools import cache
from pathlib import Path

from mused_engine.score.formats import read_score
from mused_engine.score.tune import melody_of
from tests.synth import hum, wav_bytes

STARTER = Path(__file__).resolve().parents[1] / "apps" / "library" / "starter"


def jianpu(name):
    return (STARTER / f"{name}.jps").read_text(encoding="utf-8")


@cache
def hummed(name, **how):
    return wav_bytes(hum(melody_of(read_score(jianpu(name).encode(), "tune.jps").score), **how))
