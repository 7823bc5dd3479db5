import io
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from mused_engine.documents import PHOTO_FORMATS, clean_document
from mused_engine.errors import InputError
from tests.media import PDF, PLACE, image_bytes, phone_photo


def cleaned(data):
    return clean_document(data, max_megapixels=100)


def picture(data):
    return Image.open(io.BytesIO(cleaned(data).data)).convert("L")


def png_header(width, height):
    """Claims a size, and holds no pixels."""
    chunks = [b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0), b"IDAT"]
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks
    )


def test_pdf_is_kept_as_it_is():
    document = cleaned(PDF)
    assert (document.data, document.content_type) == (PDF, "application/pdf")


def test_photo_is_turned_upright_and_loses_its_tags():
    upright = picture(phone_photo())
    assert upright.size == (40, 80)
    assert upright.getpixel((20, 10)) < 10 < 245 < upright.getpixel((20, 70))
    for tag in (b"Exif", PLACE.encode(), b"Bedroom"):
        assert tag in phone_photo()
        assert tag not in cleaned(phone_photo()).data


@pytest.mark.parametrize(
    ("mode", "colour", "format", "grey"),
    [
        *(("RGB", (128, 128, 128), format, 128) for format in PHOTO_FORMATS),
        ("RGBA", (0, 0, 0, 0), "PNG", 255),
        ("LA", (0, 0), "PNG", 255),
        ("1", 1, "PNG", 255),
        ("I;16", 128 * 256, "PNG", 128),
        ("CMYK", (0, 0, 0, 127), "JPEG", 128),
    ],
)
def test_photo_looks_as_it_would_on_paper(mode, colour, format, grey):
    assert picture(image_bytes(Image.new(mode, (16, 16), colour), format)).getpixel((8, 8)) == pytest.approx(
        grey, abs=3
    )


def test_large_photo_is_scaled_down():
    assert picture(image_bytes(Image.new("L", (8192, 100)), "JPEG")).size == (4096, 50)


@pytest.mark.parametrize(
    ("data", "code"),
    [
        (png_header(10_000, 10_001), "photo_too_large"),
        (png_header(2**31 - 1, 2**31 - 1), "photo_too_large"),
        (png_header(100, 100), "document_damaged"),
        (phone_photo()[:-20], "document_damaged"),
        (PDF[:-20], "document_damaged"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "photo_heic"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic", "photo_heic"),
        (b"<svg xmlns='http://www.w3.org/2000/svg'/>", "document_unreadable"),
        (b"", "document_unreadable"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_unusable_file_is_refused_with_its_cause(data, code):
    with pytest.raises(InputError) as refusal:
        cleaned(data)
    assert refusal.value.notice.code == code


@pytest.mark.filterwarnings("ignore::UserWarning:PIL")  # Its remarks on damaged tags.
@given(st.integers(0, 250), st.binary(min_size=1, max_size=4))
def test_damaged_photo_is_redrawn_or_refused(position, noise):
    data = bytearray(phone_photo())
    data[position : position + len(noise)] = noise
    try:
        outcome = clean_document(bytes(data), max_megapixels=1).content_type
    except InputError as error:
        outcome = error.notice.code
    assert outcome in {"image/jpeg", "document_damaged", "document_unreadable", "photo_too_large"}


def test_a_wide_transparent_picture_is_shrunk_without_seams():
    data = image_bytes(Image.new("LA", (9001, 700), (0, 128)), "PNG")
    with Image.open(io.BytesIO(clean_document(data, max_megapixels=100).data)) as photo:
        assert (photo.width, photo.convert("L").getextrema()) == (4096, (127, 127))


def test_webp_gets_half_the_megapixels():
    with pytest.raises(InputError, match="limit of 1 megapixels"):
        clean_document(image_bytes(Image.new("RGB", (1001, 1000)), "WEBP", method=0), max_megapixels=2)
