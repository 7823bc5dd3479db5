"""The text being read: its characters as typed, and what is said about places in it."""

import re

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import MAX_NOTES

MAX_WARNINGS = 50
MAX_SIGNS = 4 * MAX_NOTES
"""Notes, signs and syllables in all: what can be read, and so refused, in about a second."""
QUOTED = r'"(?:[^"\\]++|\\.)*+"'
_EXCERPT_CHARACTERS = 20

_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_LOOK_ALIKES = {
    ".": "。·•",
    "/": "、\N{COMBINING LOW LINE}",
    "'": "‘’′`\N{COMBINING DOT ABOVE}",
    ",": "\N{COMBINING DOT BELOW}",
    '"': "“”",
    "[": "【",
    "]": "】",
    "{": "「",
    "}": "」",
    "<": "《",
    ">": "》",
    "$": "￥¥",
    "-": "—–−",
    "|": "丨│",
    " ": "\ufeff\u200b",
}
_HALF_WIDTH = _FULL_WIDTH | {ord(typed): ord(meant) for meant, alikes in _LOOK_ALIKES.items() for typed in alikes}
_ESCAPE = re.compile(r"\\(u(?![dD][89a-fA-F]|0000)[0-9a-fA-F]{4}|.)")


def half_width(typed: str) -> str:
    """What a Chinese input method or a word processor made of the keys, undone. Every offset stays the same."""
    return typed.translate(_HALF_WIDTH)


class Source:
    """Collects warnings and makes errors, each with its line, bar and character offset."""

    def __init__(self, text: str) -> None:
        self.text = text.replace("\0", " ").replace("\xa0", " ")  # padding, and the spaces of a pasted web page
        self._warnings: list[tuple[int, Notice]] = []
        self._warnings_left_out = 0
        self._signs_left = MAX_SIGNS

    def spend(self, signs: int) -> None:
        self._signs_left -= signs
        if self._signs_left < 0:
            raise InputError(
                "jianpu_too_many_signs", f"The text has more than {MAX_SIGNS:,} notes and signs.", limit=MAX_SIGNS
            )

    def unescape(self, typed: str) -> str:
        if "\\" not in typed:
            return typed
        self.spend(typed.count("\\"))
        return _ESCAPE.sub(_escaped_character, typed)

    def excerpt(self, start: int, end: int) -> str:
        return self.text[start : min(end, start + _EXCERPT_CHARACTERS)].strip()

    def error(self, code: str, cause: str, offset: int, bar: int, **params: str | int | float) -> InputError:
        notice = self._notice(code, cause, offset, bar, params)
        return InputError(code, notice.message, **notice.params)

    def warn(self, code: str, cause: str, offset: int, bar: int, **params: str | int | float) -> None:
        if len(self._warnings) < MAX_WARNINGS:
            self._warnings.append((offset, self._notice(code, cause, offset, bar, params)))
        else:
            self._warnings_left_out += 1

    def warnings(self) -> tuple[Notice, ...]:
        """In the order of the text."""
        notices = [notice for _, notice in sorted(self._warnings, key=lambda warning: warning[0])]
        if count := self._warnings_left_out:
            notices.append(Notice("jianpu_more_warnings", f"There are {count} more warnings.", {"count": count}))
        return tuple(notices)

    def _notice(self, code: str, cause: str, offset: int, bar: int, params: dict[str, str | int | float]) -> Notice:
        line = 1 + (self.text.count("\n", 0, offset) or self.text.count("\r", 0, offset))
        return Notice(code, f"Line {line}, bar {bar}: {cause}", {"line": line, "bar": bar, "offset": offset, **params})


def _escaped_character(escape: re.Match[str]) -> str:
    code = escape[1]
    if len(code) > 1:
        return chr(int(code[1:], 16))
    return "\n" if code == "n" else code
