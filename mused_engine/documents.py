"""PDFs and photos, recognised by their bytes. A photo is drawn afresh, so that only its picture is passed on."""

import io
import itertools
import math
from dataclasses import dataclass

from PIL import ExifTags, Image, ImageOps, UnidentifiedImageError

from mused_engine.errors import InputError

PHOTO_FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP")
HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"heim", b"heis", b"mif1", b"msf1")
# A PDF's header and end mark may be this far from the ends of the file, and readers still open it.
PDF_MARGIN_BYTES = 1024
# An A4 page at 350 dots an inch: the smallest print stays legible, and a phone can still show it.
LONGEST_SIDE_PX = 4096
JPEG_QUALITY = 88
TILE_PX = 256
# These decoders hold four copies of a picture, so that half as many pixels fill the same memory.
COSTLY_FORMATS = ("WEBP", "AVIF")
# A JPEG's most. Each row costs memory of its own, and no photo has millions.
MAX_SIDE_PX = 65_535

Image.MAX_IMAGE_PIXELS = None  # The caller's limit takes the place of Pillow's, which is lower and only warns.


@dataclass(frozen=True)
class CleanDocument:
    data: bytes
    content_type: str
    suffix: str


def clean_document(data: bytes, *, max_megapixels: int) -> CleanDocument:
    """A PDF as it is, or a photo as an upright JPEG without its tags or location."""
    try:
        with Image.open(io.BytesIO(data), formats=PHOTO_FORMATS) as photo:
            _check_size(photo, max_megapixels)
            return CleanDocument(_redrawn(photo), "image/jpeg", ".jpg")
    except UnidentifiedImageError:
        _check_pdf(data)
        return CleanDocument(data, "application/pdf", ".pdf")
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:  # Each of Pillow's decoders has its own.
        raise _damaged() from error


def _check_size(photo: Image.Image, max_megapixels: int) -> None:
    megapixels = max_megapixels // 2 if photo.format in COSTLY_FORMATS else max_megapixels
    if photo.width * photo.height > megapixels * 10**6:
        message = f"This photo is over the limit of {megapixels} megapixels."
        raise InputError("photo_too_large", message, megapixels=megapixels)
    if max(photo.size) > MAX_SIDE_PX:
        raise _damaged()


def _redrawn(photo: Image.Image) -> bytes:
    profile = photo.info.get("icc_profile") if photo.mode in ("RGB", "RGBA") else None
    photo.draft(None, (LONGEST_SIDE_PX, LONGEST_SIDE_PX))
    paper = _on_paper(photo, shrink=max(max(photo.size) // LONGEST_SIDE_PX, 1))
    paper.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX), reducing_gap=1)
    # Turning the photo itself would write all its tags anew, and fail on a camera's odd one.
    paper.getexif()[ExifTags.Base.Orientation] = photo.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(paper, in_place=True)
    file = io.BytesIO()
    paper.save(file, "JPEG", quality=JPEG_QUALITY, icc_profile=profile)
    return file.getvalue()


def _on_paper(photo: Image.Image, *, shrink: int) -> Image.Image:
    """On white, since notation programs export black notes on nothing. By tiles, since a whole copy can be 400 MB."""
    paper = Image.new("RGB", (math.ceil(photo.width / shrink), math.ceil(photo.height / shrink)), "white")
    side = TILE_PX * shrink
    for left, top in itertools.product(range(0, photo.width, side), range(0, photo.height, side)):
        tile = photo.crop((left, top, min(left + side, photo.width), min(top + side, photo.height)))
        if tile.mode == "I;16":  # Converting would clip it to white.
            tile = tile.point(lambda level: level / 256)
        ink = tile.convert("RGBA").reduce(shrink)
        paper.paste(ink, (left // shrink, top // shrink), mask=ink)
    return paper


def _check_pdf(data: bytes) -> None:
    if data[4:8] == b"ftyp" and data[8:12] in HEIC_BRANDS:
        raise InputError(
            "photo_heic",
            "This photo is in HEIC format, which cannot be read. Export it as JPEG, or upload a screenshot of it.",
        )
    if b"%PDF-" not in data[:PDF_MARGIN_BYTES]:
        raise InputError("document_unreadable", "This is not a PDF or a photo. Save it as a PDF, and upload that.")
    if b"%%EOF" not in data.rstrip(b"\0")[-PDF_MARGIN_BYTES:]:
        raise _damaged()


def _damaged() -> InputError:
    return InputError("document_damaged", "This file is cut off or damaged. Copy or save it again.")
