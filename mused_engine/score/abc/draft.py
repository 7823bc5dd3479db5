"""An ABC tune as it is being read: what is said about it, and its music before onsets are known."""

from msgspec import Struct

from mused_engine.errors import InputError, Notice
from mused_engine.score.model import Barline, Metre, Sign, Tone
from mused_engine.score.typed_note import TypedNote

MAX_SIGNS = 300_000
"""Notes, signs and syllables in one file: what can be read, and so refused, in about a second."""
MAX_WARNINGS = 20
_EXCERPT_CHARACTERS = 20


class Budget:
    """The work that a file may still cause."""

    def __init__(self) -> None:
        self.signs_left = MAX_SIGNS

    def spend(self, signs: int) -> None:
        self.signs_left -= signs
        if self.signs_left < 0:
            message = f"The file has more than {MAX_SIGNS:,} notes and signs. Split it into smaller files."
            raise InputError("abc_too_many_signs", message, limit=MAX_SIGNS)


class Log:
    """Warnings and errors, each with the line of the file that is being read."""

    def __init__(self, budget: Budget) -> None:
        self.spend = budget.spend
        self.line = 1
        self.warnings: list[Notice] = []

    def warn(self, code: str, cause: str, **params: str | int | float) -> None:
        if len(self.warnings) < MAX_WARNINGS:
            self.warnings.append(Notice(code, f"Line {self.line}: {cause}", {"line": self.line, **params}))

    def unknown(self, typed: str) -> None:
        sign = excerpt(typed)
        self.warn("abc_unknown_sign", f"“{sign}” is not a known sign, and was left out.", sign=sign)

    def error(self, code: str, cause: str, **params: str | int | float) -> InputError:
        return InputError(code, f"Line {self.line}: {cause}", line=self.line, **params)


def excerpt(typed: str) -> str:
    return typed[:_EXCERPT_CHARACTERS].strip()


class DraftNote(TypedNote):
    ticks: int
    tones: tuple[Tone, ...] = ()
    hidden: bool = False


class DraftBar(Struct):
    """One bar of one voice. Its key, metre and line are those in force at its first note."""

    layers: list[list[DraftNote]]  # `&` starts another
    line: int = 0
    metre: Metre | None = None  # None when it is free
    fifths: int = 0
    repeat_start: bool = False
    repeat_end: bool = False
    endings: tuple[int, ...] = ()  # only on the bar that opens the bracket
    signs: tuple[Sign, ...] = ()
    barline: Barline = "single"
    section: str = ""  # the P: label that it opens

    @property
    def ticks(self) -> int:
        return max([sum([note.ticks for note in layer]) for layer in self.layers])
