"""Small recordings, films and photos of the kinds that phones and browsers make."""

import io
from fractions import Fraction

import av
import numpy as np
from PIL import ExifTags, Image

RATE = 48000
PLACE = "+12.3456+065.4321/"
PDF = b"%PDF-1.4\n1 0 obj<</Type/Catalog/Pages 2 0 R>>endobj\n2 0 obj<</Type/Pages/Kids[3 0 R]/Count 1>>endobj\n" + (
    b"3 0 obj<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]>>endobj\ntrailer<</Root 1 0 R>>\n%%EOF\n"
)


def tone(seconds, hz=440, level=0.3):
    return (level * np.sin(2 * np.pi * hz * np.arange(round(seconds * RATE)) / RATE)).astype(np.float32)


def _add_sound(container, codec, channels):
    layout = "stereo" if len(channels) == 2 else "mono"
    stream = container.add_stream(codec, RATE, layout=layout)
    frame = av.AudioFrame.from_ndarray(np.array(channels), format="fltp", layout=layout)
    frame.rate, frame.pts = RATE, 0
    return [*stream.encode(frame), *stream.encode(None)]


def sound(*channels, format="wav", codec="pcm_f32le", **options):
    file = io.BytesIO()
    with av.open(file, "w", format=format, options=options) as container:
        container.mux(_add_sound(container, codec, channels))
    return file.getvalue()


def chrome_recording(seconds):
    """WebM that states no duration."""
    return sound(tone(seconds), format="webm", codec="libopus", live="1")


def safari_recording(seconds):
    return sound(tone(seconds), format="mp4", codec="aac", movflags="frag_keyframe+empty_moov")


def film(*, seconds=1, size=(320, 180), fps=10, rotation=0, flash_s=None):
    """Tagged with a place. Dark, but for a white top left quarter, and all white at `flash_s`."""
    file = io.BytesIO()
    with av.open(file, "w", format="mov") as container:
        container.metadata.update(location=PLACE, title="Bedroom")
        stream = container.add_stream("mpeg4", fps, width=size[0], height=size[1])
        stream.set_display_rotation(rotation)
        packets = _add_sound(container, "aac", [tone(seconds)])
        for index in range(round(seconds * fps)):
            pixels = np.full((size[1], size[0]), 255 * (index / fps == flash_s), np.uint8)
            pixels[: size[1] // 2, : size[0] // 2] = 255
            frame = av.VideoFrame.from_ndarray(pixels, format="gray")
            frame.pts, frame.time_base = index, Fraction(1, fps)
            packets += stream.encode(frame)
        container.mux([*packets, *stream.encode(None)])
    return file.getvalue()


def image_bytes(image, format, **options):
    file = io.BytesIO()
    image.save(file, format, **options)
    return file.getvalue()


def phone_photo():
    """Stored on its side, with a tag that says so and another for the place. Upright, its top half is black."""
    image = Image.new("RGB", (80, 40), "white")
    image.paste("black", (0, 0, 40, 40))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSAreaInformation: PLACE.encode()}
    return image_bytes(image, "JPEG", exif=exif, comment="Bedroom")
