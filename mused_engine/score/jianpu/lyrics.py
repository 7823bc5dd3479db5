"""A line of words, cut into one syllable for each note."""

import re
from collections.abc import Iterator

from mused_engine.score.jianpu.draft import DraftNote
from mused_engine.score.jianpu.source import Source
from mused_engine.score.model import Syllable

_SQUARE = "\u3007\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\uf900-\ufaff\U00020000-\U0003ffff"
"""Scripts in which a character is a syllable."""
_OPENING = "“‘「『《〈（(【\\[¿¡"
_LETTER = rf"[^\W_{_SQUARE}]"
_PUNCTUATION = rf"[^\w\s@＠~～/／{{\-－{_OPENING}]"
_WORD = rf"(?:[{_SQUARE}]|['’]?{_LETTER}++(?:['’\u0300-\u036f]{_LETTER}*+){{0,9}}+)"
_SYLLABLE = re.compile(
    rf"(?P<skip>[@＠_]){_PUNCTUATION}*+"
    rf"|(?:\{{(?P<exact>(?:[^}}\\]++|\\.)*+)\}}?"
    rf"|(?P<text>[{_OPENING}\"]{{0,3}}{_WORD}(?:{_PUNCTUATION}*+[~～]{_WORD}){{0,9}}+{_PUNCTUATION}*+))"
    r"(?P<hyphen>\s?[-－])?"
    rf"|(?P<between>[^\w@＠{{{_OPENING}\"'’]++|.)"
)
_VERSE_LABEL = re.compile(r'\s*+(?:"[^"]{0,12}"|[(（]?\d{1,2}[.．、)）])')
_JOIN = re.compile(rf"(?<=[{_SQUARE}])[~～]|[~～](?=[{_SQUARE}])")
_ENDS_SQUARE = re.compile(rf"[{_SQUARE}]\W*$")
_SPARE_SPACE = re.compile(rf"(?<=[{_SQUARE}@，。！？]) (?=[{_SQUARE}])|(?<=[{_SQUARE}@]) (?=@)|(?<=-) ")


def sing(source: Source, start: int, end: int, verse: int, notes: list[DraftNote], bar_number: int) -> None:
    """Puts the words at `source.text[start:end]` under the notes."""
    label = _VERSE_LABEL.match(source.text, start, end)
    remaining = iter(notes)
    for offset, syllable in _syllables(source, label.end() if label else start, end, verse):
        note = next(remaining, None)
        if syllable and note:
            note.lyrics += (syllable,)
        elif syllable:
            words = source.excerpt(offset, end)
            source.warn("jianpu_extra_lyrics", f"no notes are left for “{words}”.", offset, bar_number, words=words)
            return


def _syllables(source: Source, start: int, end: int, verse: int) -> Iterator[tuple[int, Syllable | None]]:
    """Each syllable with its offset, or None for a note that is skipped."""
    for found in _SYLLABLE.finditer(source.text, start, end):
        source.spend(1)
        skip, exact, text, hyphen, _ = found.groups()
        if text:
            if "~" in text or "～" in text:
                text = _JOIN.sub("", text).replace("~", " ").replace("～", " ")
            yield found.start(), Syllable(text, verse, bool(hyphen) and not _ENDS_SQUARE.search(text))
        elif exact is not None:
            yield found.start(), Syllable(source.unescape(exact), verse, bool(hyphen))
        elif skip:
            yield found.start(), None


def needs_braces(syllable: Syllable) -> bool:
    """Whether the bare text would be read as anything other than this one syllable."""
    text = syllable.text
    found = _SYLLABLE.match(text)
    is_whole = found and found["text"] == text and text.isprintable() and not {"~", "～"}.intersection(text)
    return not is_whole or text[0] in '"(（' or text[0].isdigit() or bool(syllable.hyphen and _ENDS_SQUARE.search(text))


def close_up(words: str) -> str:
    """Takes out the spaces that characters do not need."""
    return _SPARE_SPACE.sub("", words)
