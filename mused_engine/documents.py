"""PDFs and photos, recognised by their bytes. A photo is drawn afresh, so that only its picture is passed on."""

import io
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
            if photo.width * photo.height > max_megapixels * 10**6:
                raise InputError(
                    "photo_too_large",
                    f"This photo is over the limit of {max_megapixels} megapixels.",
                    megapixels=max_megapixels,
                )
            return CleanDocument(_redrawn(photo), "image/jpeg", ".jpg")
    except UnidentifiedImageError:
        _check_pdf(data)
        return CleanDocument(data, "application/pdf", ".pdf")
    except (OSError, ValueError, SyntaxError, RuntimeError) as error:  # Each of Pillow's decoders has its own.
        raise _damaged() from error


def _redrawn(photo: Image.Image) -> bytes:
    profile = photo.info.get("icc_profile") if photo.mode in ("RGB", "RGBA") else None
    if photo.mode == "I;16":  # Converting would clip it to white.
        photo = photo.point(lambda level: level / 256)
    if photo.mode not in ("RGB", "L"):  # First, since a palette cannot be scaled smoothly.
        photo = photo.convert("RGBA" if photo.has_transparency_data else "RGB")
    photo.thumbnail((LONGEST_SIDE_PX, LONGEST_SIDE_PX), reducing_gap=1)
    ink = photo.convert("RGBA")
    paper = Image.new("RGB", ink.size, "white")  # Notation programs export black notes on nothing.
    paper.paste(ink, mask=ink)
    # Turning the photo itself would write all its tags anew, and fail on a camera's odd one.
    paper.getexif()[ExifTags.Base.Orientation] = photo.getexif().get(ExifTags.Base.Orientation, 1)
    ImageOps.exif_transpose(paper, in_place=True)
    file = io.BytesIO()
    paper.save(file, "JPEG", quality=JPEG_QUALITY, icc_profile=profile)
    return file.getvalue()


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
