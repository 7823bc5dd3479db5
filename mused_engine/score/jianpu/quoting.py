"""Titles, words and syllables, typed so that they are read back as they are."""

from mused_engine.score.jianpu.lyrics import close_up, needs_braces
from mused_engine.score.jianpu.source import half_width
from mused_engine.score.jianpu.voice import DIRECTIVE
from mused_engine.score.model import Syllable

MAX_VERSE_LINES = 20
"""A later verse is typed on its notes, rather than under a pile of empty lines."""


def escaped(text: str, special: str = "") -> str:
    return "".join(_escaped(character, special, index in (0, len(text) - 1)) for index, character in enumerate(text))


def _escaped(character: str, special: str, is_at_edge: bool) -> str:
    if character == "\n":
        return "\\n"
    if (character.isspace() and is_at_edge) or (not character.isprintable() and character <= "\uffff"):
        return f"\\u{ord(character) or ord(' '):04x}"
    return "\\" + character if half_width(character) in "\\" + special else character


def quoted(text: str) -> str:
    typed = escaped(text, '"')
    return f'"\\{typed}"' if DIRECTIVE.match(half_width(f'"{typed}"')) else f'"{typed}"'


def on_its_note(syllable: Syllable) -> str:
    return f'"c{max(syllable.verse, 1)}:{_syllable(syllable, braced=not syllable.text.isalpha())}"'


def verse_line(bars: list[list[Syllable | None]]) -> str:
    """One verse under a line of music, from the syllable or the lack of one on each note of each bar."""
    typed = (" ".join(_syllable(each) if each else "@" for each in bar) for bar in bars)
    return " ".join(close_up(bar) if "{" not in bar else bar for bar in typed).rstrip("@ ")


def _syllable(syllable: Syllable, *, braced: bool = False) -> str:
    text = "{" + escaped(syllable.text, '"}') + "}" if braced or needs_braces(syllable) else syllable.text
    return text + "-" * syllable.hyphen
