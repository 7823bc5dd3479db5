"""The apostrophe that tells a spreadsheet program to take a CSV cell for text."""

import re

# Text that already starts with an apostrophe gets another where `unguard` would otherwise take its own away.
_NEEDS_GUARD = re.compile(r"['\s]*[=+\-@＝＋－＠]|'*[\t\r]|'+\d")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')


def guard(text: str) -> str:
    return f"'{text}" if _NEEDS_GUARD.match(text) else text


def unguard(cell: str) -> str:
    """The text in `'=1+1`, `'0011` or `="0011"`, the ways that programs keep a spreadsheet from changing it."""
    if cell.startswith("'") and (cell[1:2].isdecimal() or _NEEDS_GUARD.match(cell, 1)):
        return cell[1:]
    return formula[1] if (formula := _TEXT_FORMULA.fullmatch(cell)) else cell
