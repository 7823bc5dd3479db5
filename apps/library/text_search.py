"""Text as the library searches and sorts it."""

import unicodedata
from functools import cache

from opencc import OpenCC


def folded(text: str) -> str:
    """Without case, accents or full-width forms, and in simplified characters."""
    if text.isascii():
        return text.lower()
    plain = "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))
    return str(_simplifier().convert(plain))


def romanised(text: str) -> str:
    """Folded, with Chinese in toneless pinyin, so that "molihua" finds 茉莉花 and it sorts under M."""
    if (text := folded(text)).isascii():
        return text
    from pypinyin import lazy_pinyin  # Its dictionaries take a moment to load.

    return "".join(lazy_pinyin(text))


@cache
def _simplifier() -> OpenCC:
    return OpenCC("t2s")
