"""From a file's bytes to its XML tree, within limits, and from XML to a compressed `.mxl` file."""

import io
import re
import zipfile
from itertools import islice
from xml.etree.ElementTree import Element, ParseError, XMLParser

from mused_engine.errors import InputError
from mused_engine.score.model import MAX_NOTES
from mused_engine.score.playing import too_many_notes
from mused_engine.text import encoding_of
from mused_engine.zips import MAX_UNPACKED_BYTES, ZIP_SIGNATURE, unzip

MAX_TREE_BYTES = 400 * 2**20
"""The estimated memory of the parsed file. It admits about 70,000 notes as notation programs write them."""
MAX_DEPTH = 5000
"""A score is under ten tags deep. The rest allows for markup inside comments, which is counted too."""

_ELEMENT_BYTES, _COPIES_OF_TEXT = 256, 4
_STRETCH_BYTES = 16384
_INDEX = "META-INF/container.xml"
_MEDIA_TYPE = "application/vnd.recordare.musicxml"
_DEFAULT_NAMESPACE = re.compile(rb"""(<score-\w+[^<>]{0,500}?)\sxmlns\s*=\s*["'][^"'<>]*["']""")
_LONG_NAMESPACE = re.compile(rb"""xmlns[^=<>]{0,100}+(?:[^=<>]|=\s*+(?:"[^"]{200}|'[^']{200}))""")
_DECLARATION = re.compile(
    rb"""<\?xml[^>]{0,50}encoding=["'](big5|shift_jis|euc-kr|iso-8859-(?:[1-9]|15)|windows-125[0-8])["']""",
    re.IGNORECASE,
)
"""Unicode and GBK are not listed: editors save one as the other and leave the declaration as it was."""
_WORDS = re.compile(rb"[\x80-\xff][^<]*")
_TELLING_WORDS = 1000
"""An encoding is told from this many pieces of text alone, which the markup would drown."""
_HEAD_BYTES = 4096


def score_tree(data: bytes) -> Element:
    root = _parse(_unpack(data) if data.startswith(ZIP_SIGNATURE) else data)
    if root.tag not in ("score-partwise", "score-timewise"):
        tag = root.tag[:40]
        raise InputError("musicxml_not_a_score", f"This XML file holds <{tag}>, not a MusicXML score.", tag=tag)
    return root


def pack(xml: bytes) -> bytes:
    output = io.BytesIO()
    rootfile = f'<rootfile full-path="score.musicxml" media-type="{_MEDIA_TYPE}+xml"/>'
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("mimetype", _MEDIA_TYPE, zipfile.ZIP_STORED)
        archive.writestr(_INDEX, f'<?xml version="1.0"?><container><rootfiles>{rootfile}</rootfiles></container>')
        archive.writestr("score.musicxml", xml)
    return output.getvalue()


def _unpack(data: bytes) -> bytes:
    members = dict(
        unzip(data, wanted=lambda path: "__MACOSX" not in path, damaged=_damaged_archive, too_large=_too_large_archive)
    )
    rootfile = _parse(members[_INDEX]).find(".//{*}rootfile") if _INDEX in members else None
    if rootfile is not None and (path := rootfile.get("full-path", "")) in members:
        return members[path]
    for path, content in members.items():  # A score that someone zipped by hand has no index.
        if path.lower().endswith((".xml", ".musicxml")) and not path.startswith("META-INF/"):
            return content
    raise InputError("mxl_without_score", "This compressed file holds no MusicXML score.")


def _too_large_archive() -> InputError:
    limit_mb = MAX_UNPACKED_BYTES >> 20
    message = f"A score may be {limit_mb} MB at most when unpacked."
    return InputError("score_unpacked_too_large", message, limit_mb=limit_mb)


def _damaged_archive() -> InputError:
    return InputError("mxl_damaged", "This compressed MusicXML file is damaged or locked with a password.")


def _encoding(data: bytes) -> str:
    """Expat knows no Chinese encoding, so it is always given UTF-8."""
    if declared := _DECLARATION.match(data):
        return declared[1].decode()
    return encoding_of(b" ".join(match[0] for match in islice(_WORDS.finditer(data), _TELLING_WORDS)))


def _parse(data: bytes) -> Element:
    xml = data.decode(_encoding(data), errors="replace").encode().lstrip().rstrip(b"\0\x1a")
    # With no declarations there is nothing to expand or fetch, so the fast parser is safe.
    if b"<!ENTITY" in xml or b"<!ATTLIST" in xml:
        raise InputError("xml_entities", "The file declares XML entities or attributes, which a score never needs.")
    if xml.count(b"<pitch>") > MAX_NOTES:
        raise too_many_notes()
    _check_size(xml)
    parser = XMLParser(encoding="utf-8")
    try:
        parser.feed(_DEFAULT_NAMESPACE.sub(rb"\1", xml[:_HEAD_BYTES]))
        parser.feed(memoryview(xml)[_HEAD_BYTES:])
        root: Element = parser.close()
    except ParseError as error:
        line = error.position[0]
        raise InputError("xml_malformed", f"The XML is damaged or cut short at line {line}.", line=line) from error
    return root


def _check_size(xml: bytes) -> None:
    """Counting bytes tells what the tree would cost, before it is built."""
    elements = depth = 0
    for start in range(0, len(xml), _STRETCH_BYTES):
        stretch = xml[start : start + _STRETCH_BYTES]
        closed = stretch.count(b"</")
        opened = stretch.count(b"<") - closed - stretch.count(b"<!--")
        elements, depth = elements + opened, depth + opened - closed - stretch.count(b"/>")
        if depth > MAX_DEPTH:
            raise too_complex()
    tree_bytes = _ELEMENT_BYTES * (elements + xml.count(b"=")) + _COPIES_OF_TEXT * len(xml)
    if tree_bytes > MAX_TREE_BYTES or _LONG_NAMESPACE.search(xml):  # A namespace is copied into every tag.
        raise too_complex()


def too_complex() -> InputError:
    return InputError("xml_too_complex", "The XML has far more elements, or deeper nesting, than a score needs.")
