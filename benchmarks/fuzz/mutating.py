"""Seeded damage to valid files: blind to their structure, or aimed at their numbers, words, lines and elements."""

import copy
import io
import re
import zipfile
from collections.abc import Callable
from random import Random
from typing import TypeVar
from xml.etree import ElementTree

import mido

Mutation = Callable[[bytes, Random], bytes]
Item = TypeVar("Item")

EXTREMES = (
    *("0", "-1", "1", "3", "7", "13", "17", "64", "99", "127", "128", "255", "999", "1000", "1024", "65536"),
    *("2147483648", "9" * 20, "9" * 5000, "0.5", "1e-9", "1e308", "1e999", "nan", "inf", "", "１２", "²", "٣"),
)
ODD_TEXT = ("\0", "\ufeff", "\u3000", "\u2028", "\x85", "\r", '"', "'", "\\", "<", "&", "=", "𝄋", "İ", "ß", "\u0301")
EXTREME_BYTES = (b"\0", b"\x7f", b"\x80", b"\xff", b"\0\0\0\0", b"\xff\xff\xff\xff", b"\x7f\xff\xff\xff", b"\0\0\0\1")
_NUMBER = re.compile(rb"\d+(?:\.\d+)?")
_HEADER_BYTES = 200


def bytewise(data: bytes, rng: Random) -> bytes:
    at = rng.randrange((min(len(data), _HEADER_BYTES) if rng.random() < 0.3 else len(data)) + 1)
    span = rng.choice((1, 1, 2, 4, 16, 200))
    match rng.randrange(8):
        case 0:
            return data[:at] + data[at + span :]
        case 1:
            return data[:at] + data[at : at + span] * rng.choice((2, 3, 50)) + data[at + span :]
        case 2:
            return data[:at]
        case 3 | 4:
            extreme = rng.choice(EXTREME_BYTES)
            return data[:at] + extreme + data[at + len(extreme) :]
    return data[:at] + rng.randbytes(1) + data[at + 1 :]


def textual(data: bytes, rng: Random) -> bytes:
    """A number goes to an extreme, an odd character appears, or a line, word or sign is moved."""
    chance = rng.random()
    if chance < 0.25 and (numbers := list(_NUMBER.finditer(data))):
        number = rng.choice(numbers)
        return data[: number.start()] + rng.choice(EXTREMES).encode() + data[number.end() :]
    pieces = re.findall(rng.choice((r".*\n?", r"\S*\s?", r"(?s).")), data.decode(errors="replace"))
    if chance < 0.35:
        pieces.insert(rng.randint(0, len(pieces)), rng.choice(ODD_TEXT))
    else:
        _disorder(pieces, rng)
    return "".join(pieces).encode()


def elementwise(data: bytes, rng: Random) -> bytes:
    """Each kind of element is as likely to be hit, so that the rare ones get their turn."""
    try:
        root = ElementTree.fromstring(data)
    except (ElementTree.ParseError, LookupError, ValueError):
        return textual(data, rng)
    families = [(parent, child) for parent in root.iter() for child in parent]
    if not families:
        return data
    tag = rng.choice(sorted({child.tag for _, child in families}))
    parent, child = rng.choice([family for family in families if family[1].tag == tag])
    chance = rng.random()
    if chance < 0.2 and child.attrib:
        child.set(rng.choice(sorted(child.attrib)), rng.choice(EXTREMES))
    elif chance < 0.6 and not len(child):
        child.text = rng.choice(EXTREMES)
    elif chance < 0.8:
        home = rng.choice([other for other in root.iter() if other.tag == parent.tag])
        home.insert(rng.randint(0, len(home)), copy.deepcopy(child))
    else:
        children = list(parent)
        _disorder(children, rng)
        parent[:] = children
    return bytes(ElementTree.tostring(root, "utf-8"))


def in_zip(data: bytes, rng: Random) -> bytes:
    """One member is changed or lost, in an archive that is still sound."""
    output = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as archive, zipfile.ZipFile(output, "w") as changed:
        members = archive.infolist()
        hit = rng.choice([member for member in members if "theme" not in member.filename] or [None])
        for member in members:
            if member is not hit:
                changed.writestr(member, archive.read(member))
            elif rng.random() > 0.05:
                changed.writestr(member, rng.choice((elementwise, textual))(archive.read(member), rng))
    return output.getvalue()


def messagewise(data: bytes, rng: Random) -> bytes:
    """A MIDI file that is still sound, with odd times, pitches, tempos, metres or order."""
    file = mido.MidiFile(file=io.BytesIO(data), clip=True)
    track = rng.choice(file.tracks)
    at, time = rng.randint(0, len(track)), rng.choice((0, 0, 1, 7, 1000, 10**5, 2**28 - 1))
    odd = (
        mido.MetaMessage("set_tempo", tempo=rng.choice((0, 1, 1000, 2**24 - 1))),
        mido.MetaMessage("time_signature", numerator=rng.choice((0, 1, 13, 255)), denominator=2 ** rng.randrange(8)),
        mido.MetaMessage("key_signature", key=rng.choice(("Cb", "C#", "A#m", "Abm"))),
        mido.MetaMessage("lyrics", text=rng.choice(("", "-", " ", "\n", "@T", "\xff\xfe", "la-"))),
        mido.Message("note_on", channel=rng.choice((0, 1, 9)), note=rng.choice((0, 1, 60, 127))),
    )
    chance = rng.random()
    if chance < 0.1:
        file.ticks_per_beat = rng.choice((1, 7, 96, 2**15 - 1))
    elif chance < 0.7:
        track.insert(at, rng.choice(odd).copy(time=time))
    else:
        _disorder(track, rng)
    output = io.BytesIO()
    file.save(file=output)
    return output.getvalue()


def _disorder(items: list[Item], rng: Random) -> None:
    """One item is dropped, repeated, swapped with another or copied elsewhere."""
    if not items:
        return
    one, other = rng.randrange(len(items)), rng.randrange(len(items))
    match rng.randrange(4):
        case 0:
            del items[one]
        case 1:
            items[one : one + 1] *= rng.choice((2, 2, 3, 40))
        case 2:
            items[one], items[other] = items[other], items[one]
        case _:
            items.insert(other, items[one])
