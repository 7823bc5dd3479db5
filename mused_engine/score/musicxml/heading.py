"""What a file says about the piece and its parts: titles, credits, names and instruments."""

import re
from collections import defaultdict
from xml.etree.ElementTree import Element

from mused_engine.score.model import Instrument, Line
from mused_engine.score.musicxml.draft import number_or_nan

_CREDITED = ("composer", "lyricist", "poet", "arranger", "translator")
_ZITHER = re.compile(r"zheng|koto|[筝箏]", re.IGNORECASE)
_KEYBOARD = re.compile(r"piano|klavier|钢琴|鋼琴", re.IGNORECASE)
_STRUCK_OR_PLUCKED = (*range(1, 17), *range(25, 41), 47)  # General MIDI programs, from 1
_KOTO = 108


def titles(root: Element) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
    """The title, subtitles and credits. What is printed comes first, since metadata is often left at its default."""
    printed: defaultdict[str, list[str]] = defaultdict(list)
    largest, largest_size = "", 0.0
    for credit in root.findall("credit"):
        words = credit.findall("credit-words")
        if words and credit.get("page", "1") == "1":
            text = "".join(each.text or "" for each in words)
            printed[credit.findtext("credit-type", "")] += _lines(text)
            if (size := number_or_nan(words[0].get("font-size"))) > largest_size:
                largest, largest_size = text, size
    named = _lines(root.findtext("work/work-title", "")) + _lines(root.findtext("movement-title", ""))
    title, *others = printed["title"] or named or _lines(largest) or [""]
    subtitles = printed["title"][1:] + printed["subtitle"] or [text for text in others if text != title]
    credits = [text for kind in _CREDITED for text in printed[kind]]
    arranger_last = sorted(root.findall("identification/creator"), key=lambda each: each.get("type") == "arranger")
    creators = [text for creator in arranger_last for text in _lines(creator.text or "")]
    return title, tuple(subtitles), tuple(dict.fromkeys(credits or creators))


def part_name(listed: Element) -> str:
    return " ".join(listed.findtext("part-name", "").split())


def instrument_of(listed: Element, lines: tuple[Line, ...]) -> Instrument:
    """The nearest of the player's sounds. Singers' parts are often left on the piano, so words count for more."""
    sound = listed.findtext("score-instrument/instrument-name", "")
    program = number_or_nan(listed.findtext("midi-instrument/midi-program"))
    if program == _KOTO or _ZITHER.search(f"{part_name(listed)} {sound}"):
        return "guzheng"
    if sound == "Piano" or _KEYBOARD.search(part_name(listed)):
        return "piano"
    if sound == "Voice" or any(note.lyrics for line in lines for note in line.notes):
        return "voice"
    return "piano" if program in _STRUCK_OR_PLUCKED or any(line.staff > 1 for line in lines) else "voice"


def _lines(text: str) -> list[str]:
    return [line.strip() for line in text.splitlines() if line.strip()]
