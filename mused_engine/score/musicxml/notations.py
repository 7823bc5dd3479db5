"""What hangs on a note: its signs, fingering, slurs and lyrics."""

import re
from xml.etree.ElementTree import Element

from msgspec.structs import replace

from mused_engine.score.jianpu.names import MARK_NAMES
from mused_engine.score.model import Mark, Syllable, Tone
from mused_engine.score.musicxml.draft import DraftNote
from mused_engine.score.musicxml.vocabulary import DYNAMICS, NOTATIONS

_CHINESE_MARKS = {name: mark for mark, names in MARK_NAMES.items() for name in names if not name.isascii()}
_MAX_VERSES = 99
_MARKS = {
    **{tag: mark for mark, (_, tag) in NOTATIONS.items()},
    **{mark.value: mark for mark in DYNAMICS},
    **dict.fromkeys(("sfz", "sffz", "fz", "rf", "rfz", "sfp", "sfpp", "sfzp"), Mark.SF),
    **dict.fromkeys(("pppp", "ppppp", "pppppp"), Mark.PPP),
    **dict.fromkeys(("ffff", "fffff", "ffffff"), Mark.FFF),
    "staccatissimo": Mark.STACCATO,
    "spiccato": Mark.STACCATO,
    "strong-accent": Mark.ACCENT,
    "fermata": Mark.FERMATA,
    "arpeggiate": Mark.ARPEGGIO,
    "tremolo": Mark.TREMOLO,
}
_FINGER = re.compile(r"\(?([1-5])")
_VERSE = re.compile(r"([0-9]{1,9})$")
_ELISIONS = str.maketrans(dict.fromkeys("\ue550\ue551\ue552", "‿"))  # MuseScore writes its music font's undertie


def marks_in(group: Element) -> list[Mark]:
    return [_MARKS[sign.tag] for sign in group if sign.tag in _MARKS]


def read_notations(notations: Element, note: DraftNote, tone: Tone | None) -> Tone | None:
    """Adds what belongs to the whole chord to `note`, and returns the tone with its own tie and finger."""
    for sign in notations.iter():
        tag = sign.tag
        if tag in _MARKS:
            note.marks.append(_MARKS[tag])
        elif tag == "slur":
            note.slurs.append((sign.get("type", ""), sign.get("number", "1")))
        elif tag == "tied" and tone:
            tone = read_tie(sign, note, tone)
        elif tag in ("fingering", "other-technical"):
            text = (sign.text or "").strip()
            if text in _CHINESE_MARKS:
                note.marks.append(_CHINESE_MARKS[text])
            elif tag == "fingering" and tone and tone.finger is None and (finger := _FINGER.match(text)):
                tone = replace(tone, finger=int(finger[1]))
    return tone


def read_tie(tie: Element, note: DraftNote, tone: Tone) -> Tone:
    kind = tie.get("type")
    if kind == "stop" and tone.pitch not in note.tie_ends:
        note.tie_ends += (tone.pitch,)
    return replace(tone, tied=True) if kind == "start" else tone


def read_lyric(lyric: Element, note: DraftNote) -> None:
    pieces = ((child.text or "") if child.tag == "text" else "‿" for child in lyric if child.tag in ("text", "elision"))
    text = "".join(pieces).translate(_ELISIONS).strip()
    named = _VERSE.search(lyric.get("number", "")[-20:])  # Sibelius writes part1verse2.
    verse = min(max(int(named[1]), 1), _MAX_VERSES) if named else 1
    while verse in note.lyrics and note.lyrics[verse].text != text:
        verse += 1
    if text and verse <= _MAX_VERSES:
        syllabics = lyric.findall("syllabic")
        note.lyrics[verse] = Syllable(text, verse, bool(syllabics) and syllabics[-1].text in ("begin", "middle"))
