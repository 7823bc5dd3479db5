"""What stands over or under the staff: tempos, dynamics, words and road-map signs."""

import re
from dataclasses import dataclass, field
from xml.etree.ElementTree import Element

from mused_engine.score.model import OPENING_SIGNS, QUARTER, Mark, Sign
from mused_engine.score.musicxml.draft import number_or_nan
from mused_engine.score.musicxml.notations import marks_in
from mused_engine.score.musicxml.vocabulary import GUZHENG_NAMES, TYPE_TICKS

_BPM_RANGE = (1, 2000)
"""Outside it a tempo is a playback trick or a fault, and is ignored."""
_WEDGES = {"crescendo": Mark.CRESCENDO, "diminuendo": Mark.DIMINUENDO, "stop": Mark.HAIRPIN_END}
_WORDED_MARKS = {
    **{name: mark for mark, name in GUZHENG_NAMES.items()},
    "摇指": Mark.TREMOLO,
    **dict.fromkeys(("cresc", "crescendo"), Mark.CRESCENDO),
    **dict.fromkeys(("dim", "dimin", "diminuendo", "decresc", "decrescendo"), Mark.DIMINUENDO),
}
_SOUNDS = {
    "segno": Sign.SEGNO,
    "coda": Sign.CODA,
    "tocoda": Sign.TO_CODA,
    "fine": Sign.FINE,
    "dacapo": Sign.DA_CAPO,
    "dalsegno": Sign.DAL_SEGNO,
}
_WORDED_SIGNS = re.compile(
    r"[(\[]?(?:(?P<da_capo>(?:\w+ )?(?:d\. ?c\b|da ?capo\b).*|dc(?: al .*)?|从头反复)"
    r"|(?P<dal_segno>(?:\w+ )?(?:d\. ?s\b|dal ?(?:segno\b|[𝄋\ue047])).*|ds(?: al .*)?|从记号处反复)"
    r"|(?P<to_coda>(?:to|al|alla|zur|à la) ?(?:coda\b|[𝄌\ue048]).*)"
    r"|(?P<fine>fine?|曲终)|(?P<coda>[𝄌\ue048]? ?coda|[𝄌\ue048])|(?P<segno>[𝄋\ue047]))[.)\]]*"
)
_PER_MINUTE = re.compile(r"[0-9]{1,4}(?:\.[0-9]{1,4})?")
_WORDED_TEMPO = re.compile(r"[♩\ue1d5\ueca5] ?= ?(?:ca?\.? ?)?([0-9]{2,3})")


@dataclass(slots=True)
class Direction:
    marks: list[Mark] = field(default_factory=list)
    words: str = ""
    is_heading: bool = False  # the words are set as a tempo is
    bpm: float | None = None
    signs: set[Sign] = field(default_factory=set)


def read_direction(element: Element) -> Direction:
    """A `<direction>` or a bare `<sound>`. Some programs write a sign only to be seen, others only to be played."""
    direction, words, symbols = Direction(), [], set()
    sound = {}
    for child in element.iter():
        tag = child.tag
        if tag == "words":
            words.append(child.text or "")
            direction.is_heading |= child.get("font-weight") == "bold"
        elif tag == "dynamics":
            direction.marks += marks_in(child)
        elif tag == "wedge" and (kind := child.get("type")) in _WEDGES:
            direction.marks.append(_WEDGES[kind])
        elif tag == "metronome":
            direction.bpm = _metronome(child)
        elif tag in ("segno", "coda"):
            symbols.add(Sign(tag))
        elif tag == "sound":
            sound = child.attrib
    direction.signs = {sign for name, sign in _SOUNDS.items() if sound.get(name, "no") != "no"}
    _read_words(" ".join("".join(words).split()), direction)
    if direction.signs <= OPENING_SIGNS:  # Beside "D.S." or "To Coda", a symbol only names the goal.
        direction.signs |= symbols
    plausible = (number_or_nan(sound.get("tempo")), direction.bpm or 0)
    direction.bpm = next((bpm for bpm in plausible if _BPM_RANGE[0] <= bpm <= _BPM_RANGE[1]), None)
    direction.is_heading |= direction.bpm is not None
    return direction


def _read_words(words: str, direction: Direction) -> None:
    folded = words.lower()
    if (sign := _WORDED_SIGNS.fullmatch(folded)) and sign.lastgroup:
        direction.signs.add(Sign(sign.lastgroup))
    elif mark := _WORDED_MARKS.get(folded.rstrip(".")):
        direction.marks.append(mark)
    elif not direction.signs:
        direction.words = words
        if tempo := _WORDED_TEMPO.search(words):
            direction.bpm = float(tempo[1])


def _metronome(metronome: Element) -> float | None:
    unit = TYPE_TICKS.get(metronome.findtext("beat-unit", ""))
    per_minute = _PER_MINUTE.search(metronome.findtext("per-minute", ""))  # It may be "c. 60" or "60-66".
    if not (unit and per_minute):
        return None
    return float(per_minute[0]) * unit / QUARTER * (2 - 0.5 ** len(metronome.findall("beat-unit-dot")))
