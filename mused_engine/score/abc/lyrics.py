"""A `w:` line, put under its notes."""

import re
from collections.abc import Iterator

from mused_engine.score.abc.draft import DraftNote, Log, excerpt
from mused_engine.score.abc.fields import plain_text
from mused_engine.score.model import Syllable

_WORD = re.compile(r"(?P<text>(?:\\.|[^\s\\_*|-])++)(?P<hyphen>_*+-)?|[_*|-]")
_VERSE_LABEL = re.compile(r"[0-9]{1,2}\.[~\s]")


def sing(words: str, verse: int, notes: list[tuple[int, DraftNote]], log: Log) -> None:
    """`notes` are the pitched ones, each with the index of its bar."""
    index = 0
    is_level = True  # whether a `|` was the last thing read, so that another skips a whole bar
    for typed in _tokens(words):
        log.spend(1)
        if typed == "|":
            if index < len(notes):
                bar = notes[index if is_level and index else max(index - 1, 0)][0] if index else -1
                while index < len(notes) and notes[index][0] == bar:
                    index += 1
            is_level = True
            continue
        if typed not in ("_", "*", "-"):
            if index >= len(notes):
                left = excerpt(typed)
                log.warn("abc_extra_lyrics", f"no notes are left for “{left}”.", words=left)
                return
            has_hyphen = typed.endswith(" ")
            text = plain_text(re.sub(r"(?<!\\)~", " ", typed.rstrip(" ")))
            notes[index][1].lyrics += (Syllable(text, verse, has_hyphen),)
        index += 1
        is_level = False


def count_notes(words: str) -> int:
    return sum(typed != "|" for typed in _tokens(words))


def _tokens(words: str) -> Iterator[str]:
    """Signs and syllables. A syllable whose word goes on ends with a space."""
    label = _VERSE_LABEL.match(words)
    for found in _WORD.finditer(words, label.end() if label else 0):
        hyphen = found["hyphen"] or ""
        yield found["text"] + " " * bool(hyphen) if found["text"] else found[0]
        yield from hyphen[:-1]
