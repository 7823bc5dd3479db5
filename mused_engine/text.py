"""Turning the bytes of a user's file into text."""

import chardet

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "gb18030", "cp1252"]


def encoding_of(data: bytes) -> str:
    return chardet.detect(data, include_encodings=ENCODINGS)["encoding"] or "utf-8"


def decode_text(data: bytes) -> str:
    return data.decode(encoding_of(data), errors="replace")
