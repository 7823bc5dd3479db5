"""Users' text: from the bytes of a file, as it is compared, and as XML can hold it."""

import re
import unicodedata
from itertools import islice

import chardet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")

# A word that is not all ASCII, or the whole of a UTF-16 file, which cannot be cut into words by its bytes.
_TELLING_WORD = re.compile(rb"\A(?:\xff\xfe|\xfe\xff)(?s:.*)|[A-Za-z]?(?:[\x80-\xfe][0-9]?[@-~]*+)++")
_TELLING_WORDS = 1000


def encoding_of(data: bytes) -> str:
    """chardet is shown each telling word once. It reads only a file's start, and takes repeated Chinese for Latin."""
    words = () if data.isascii() else (word[0] for word in islice(_TELLING_WORD.finditer(data), _TELLING_WORDS))
    return chardet.detect(b" ".join(dict.fromkeys(words)), include_encodings=ENCODINGS)["encoding"] or "utf-8"


def decode_text(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")


def fold(text: str) -> str:
    """The same for any letter case, width and spacing."""
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())
