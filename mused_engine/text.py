"""Users' text: from the bytes of a file, as it is compared, and as XML can hold it."""

import re
import unicodedata

import chardet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


def encoding_of(data: bytes) -> str:
    return chardet.detect(data, include_encodings=ENCODINGS, max_bytes=len(data) + 1)["encoding"] or "utf-8"


def decode_text(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def fold(text: str) -> str:
    """The same for any letter case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
