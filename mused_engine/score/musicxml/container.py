"""From a file's bytes to its XML tree, within limits, and from XML to a compressed `.mxl` file."""

import io
import lzma
import re
import zipfile
import zlib
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, XMLParser

from mused_engine.errors import InputError
from mused_engine.score.model import MAX_NOTES
from mused_engine.score.playing import too_many_notes
from mused_engine.score.reading import MAX_UNPACKED_BYTES
from mused_engine.text import decode_text

MAX_MARKUP = 1_500_000
"""Elements, with an attribute counted as two. Each takes up to 200 bytes in the tree, and a note has about 15."""
MAX_OPEN_TAGS = 100_000
"""Opening tags less closing ones. It stops a file that only nests, which costs the most memory for its size."""

_INDEX = "META-INF/container.xml"
_MEDIA_TYPE = "application/vnd.recordare.musicxml"
_ZIP_FAULTS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, OSError, ValueError, RuntimeError)
_NAMESPACE = re.compile(r"""(<score-\w+[^<>]{0,500}?)\sxmlns\s*=\s*["'][^"'<>]*["']""")
_LONG_NAMESPACE = re.compile(r"""xmlns[^=<>]{0,100}+(?:[^=<>]|=\s*+(?:"[^"]{200}|'[^']{200}))""")
_DECLARATION = re.compile(
    rb"""<\?xml(?:[^>]{0,50}encoding=["'](gbk|gb18030|big5|shift.jis|euc-..|iso-8859-\d+|windows-125\d)["'])?""",
    re.IGNORECASE,
)
_HEAD_CHARACTERS = 4096


def score_tree(data: bytes) -> Element:
    root = _parse(_unpack(data) if data.startswith(b"PK") else data)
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
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                limit_mb = MAX_UNPACKED_BYTES >> 20
                message = f"A score may be {limit_mb} MB at most when unpacked."
                raise InputError("score_unpacked_too_large", message, limit_mb=limit_mb)
            return _member(archive, _score_name(archive))
    except _ZIP_FAULTS as error:
        raise _damaged_archive() from error


def _score_name(archive: zipfile.ZipFile) -> str:
    names = archive.namelist()
    rootfile = _parse(_member(archive, _INDEX)).find(".//{*}rootfile") if _INDEX in names else None
    if rootfile is not None and (name := rootfile.get("full-path", "")) in names:
        return name
    # A Chinese file name is often stored in another encoding than the index's.
    for name in names:
        if name.lower().endswith((".xml", ".musicxml")) and not name.startswith(("META-INF/", "__MACOSX/")):
            return name
    raise InputError("mxl_without_score", "This compressed file holds no MusicXML score.")


def _member(archive: zipfile.ZipFile, name: str) -> bytes:
    member = archive.getinfo(name)
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise _damaged_archive()  # The format allows no other method, and zipfile unpacks the others without bound.
    with archive.open(member) as stream:
        return stream.read(member.file_size)  # A size that lies fails its checksum.


def _damaged_archive() -> InputError:
    return InputError("mxl_damaged", "This compressed MusicXML file is damaged or locked with a password.")


def _decode(data: bytes) -> str:
    """Expat knows no Chinese encoding, and a declaration is often left as it was when an editor saves in another."""
    declared = _DECLARATION.match(data)
    for encoding in ("utf-8", (declared[1] or b"utf-8").decode()) if declared else ():
        with suppress(UnicodeDecodeError, LookupError):
            return data.decode(encoding)
    return decode_text(data)


def _parse(data: bytes) -> Element:
    text = _decode(data).lstrip("\ufeff \t\r\n").rstrip("\0\x1a")
    closed = text.count("</")
    elements = text.count("<") - closed - text.count("<!--")
    if elements + 2 * text.count("=") > MAX_MARKUP or elements - closed - text.count("/>") > MAX_OPEN_TAGS:
        raise _too_complex()
    if text.count("<pitch>") > MAX_NOTES:
        raise too_many_notes()
    # With no declarations there is nothing to expand or fetch, so the fast parser is safe.
    if "<!ENTITY" in text or "<!ATTLIST" in text:
        raise InputError("xml_entities", "The file declares XML entities or attributes, which a score never needs.")
    # A long namespace is copied into every tag, so the default one is dropped and prefixed ones are kept short.
    if _LONG_NAMESPACE.search(text):
        raise _too_complex()
    parser = XMLParser()
    try:
        parser.feed(_NAMESPACE.sub(r"\1", text[:_HEAD_CHARACTERS]))
        parser.feed(text[_HEAD_CHARACTERS:])
        root: Element = parser.close()
    except ParseError as error:
        line = error.position[0]
        raise InputError("xml_malformed", f"The XML is damaged or cut short at line {line}.", line=line) from error
    return root


def _too_complex() -> InputError:
    return InputError("xml_too_complex", "The XML has far more elements, or deeper nesting, than a score needs.")
