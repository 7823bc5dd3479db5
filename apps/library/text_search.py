import unicodedata


def folded(text: str) -> str:
    """Text as it is compared in a search: without case, accents or full-width forms."""
    return "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))
