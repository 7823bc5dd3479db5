import io
import random
import re
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mused_engine.errors import InputError
from mused_engine.score.formats import read_score, write_score
from mused_engine.score.playing import perform
from tests.engine.score.small_musicxml import attributes, backup, document, note
from tests.engine.score.strategies import random_score

ODD_VALUES = [b"", b"0", b"-1", b"1.5", b"nan", b"inf", b"1e400", b"1e-9", b"9" * 30, b"x", b"CD", b"99", b"stop"]


def zipped(**members):
    output = io.BytesIO()
    with zipfile.ZipFile(output, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return output.getvalue()


def refusal(data):
    with pytest.raises(InputError) as caught:
        read_score(data.encode() if isinstance(data, str) else data, "song.mxl")
    return caught.value.notice.code


FAULTS = {
    "xml_entities": '<!DOCTYPE a [<!ENTITY a "aa"><!ENTITY b "&a;&a;">]>' + document("&b;"),
    "xml_too_complex": document("<a>" * 20_000 + "</a>" * 20_000),
    "xml_malformed": document(note())[:-9],
    "musicxml_not_a_score": "<html/>",
    "musicxml_no_bars": document(),
    "bar_too_long": document(note("C4", 10**12)),
    "too_many_bars": document(note() + '<barline><repeat direction="backward" times="999999999"/></barline>'),
    "too_many_voices": document((note() + backup(4)) * 100),
    "mxl_without_score": zipped(photo_jpg=b"photo"),
    "mxl_damaged": zipped(song_xml=document(note()))[:-30],
}


@pytest.mark.parametrize("code", FAULTS)
def test_a_fault_is_named(code):
    assert refusal(FAULTS[code]) == code


@pytest.mark.parametrize(
    "content",
    [
        "<divisions>0</divisions>",
        "<divisions>1e30</divisions>",
        "<time><beats>4</beats><beat-type>0</beat-type></time>",
        "<measure-style><multiple-rest>999999999</multiple-rest></measure-style>",
    ],
)
def test_an_impossible_number_is_refused(content):
    assert refusal(document(attributes(content) + note())) == "musicxml_bad_value"


def test_a_zip_bomb_is_refused_unopened():
    assert refusal(zipped(song_xml=b" " * (51 << 20))) == "score_unpacked_too_large"


def test_entities_are_refused_in_utf_16_too():
    assert refusal(FAULTS["xml_entities"].encode("utf-16")) == "xml_entities"


def mutated(data, rng):
    """Mostly well-formed, so that the damage gets past the XML parser."""
    for _ in range(rng.randint(1, 4)):
        pattern = rng.choice(
            [rb"(?<=>)[^<\n]+(?=<)", rb'(?<==")[^"]*', rb"<(\w+)>[^<]*</\1>|<\w+/>", rb"<note.*?</note>"]
        )
        start, end = rng.choice([match.span() for match in re.finditer(pattern, data)] or [(0, 0)])
        data = data[:start] + rng.choice([*ODD_VALUES, data[start:end] * 2]) + data[end:]
    return data


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.integers(0, 2**32))
def test_a_damaged_file_is_refused_or_gives_a_usable_score(seed):
    rng = random.Random(seed)
    original = random_score(rng)
    packed = bytearray(write_score(original, ".mxl"))
    packed[rng.randrange(len(packed))] = rng.randrange(256)
    for data in (mutated(write_score(original, ".xml"), rng), bytes(packed)):
        with suppress(InputError):
            piece = read_score(data, "song.mxl").score
            perform(piece)
            write_score(piece, ".xml")
