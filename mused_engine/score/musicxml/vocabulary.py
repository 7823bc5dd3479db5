"""How MusicXML names what the score model holds, for the reader and the writer alike."""

import re

from mused_engine.score.jianpu.names import MARK_NAMES, STROKE_NAMES
from mused_engine.score.model import QUARTER, Barline, Mark

_TYPES = ("1024th", "512th", "256th", "128th", "64th", "32nd", "16th", "eighth", "quarter", "half", "whole", "breve")
TYPE_TICKS = {name: (QUARTER << index) >> 8 for index, name in enumerate((*_TYPES, "long", "maxima"))}

NOTATIONS = {
    Mark.STACCATO: ("articulations", "staccato"),
    Mark.ACCENT: ("articulations", "accent"),
    Mark.TENUTO: ("articulations", "tenuto"),
    Mark.BREATH: ("articulations", "breath-mark"),
    Mark.TRILL: ("ornaments", "trill-mark"),
    Mark.MORDENT: ("ornaments", "mordent"),
    Mark.INVERTED_MORDENT: ("ornaments", "inverted-mordent"),
    Mark.HARMONIC: ("technical", "harmonic"),
}
"""Marks that are an empty element inside a group of notations."""

DYNAMICS = frozenset({Mark.PPP, Mark.PP, Mark.P, Mark.MP, Mark.MF, Mark.F, Mark.FF, Mark.FFF, Mark.SF})
HAIRPIN_WORDS = {Mark.CRESCENDO: "cresc.", Mark.DIMINUENDO: "dim."}

_SLIDES = (Mark.SLIDE_UP, Mark.SLIDE_DOWN, Mark.SLIDE_RETURN, Mark.GLISSANDO_UP, Mark.GLISSANDO_DOWN)
GUZHENG_NAMES = {
    mark: next(name for name in MARK_NAMES[mark] if not name.isascii())
    for mark in (*STROKE_NAMES, *_SLIDES, Mark.PRESS, Mark.VIBRATO, Mark.DAB)
}
"""MusicXML has no guzheng signs. Their Chinese names go in `<fingering>`, which every engraver prints."""

BAR_STYLES: dict[Barline, str] = {"double": "light-light", "final": "light-heavy", "hidden": "none"}

TENOR_NAME = re.compile(r"t[eé]nor|男高", re.IGNORECASE)
BASS_NAME = re.compile(r"\bbass|barit|男低|男中", re.IGNORECASE)
