"""Files at each limit, and small ones that are made to expand."""

import gzip
import io
import struct
from collections.abc import Callable
from functools import cache
from typing import BinaryIO, NamedTuple

import av
import numpy as np
from PIL import Image

from apps.core.limits import LIMITS, MB
from benchmarks import STARTER
from mused_engine.score.formats import read_jianpu_score
from mused_engine.score.melody_list import MAX_LIST_BYTES, MAX_LIST_LINES
from mused_engine.score.model import MAX_NOTES
from mused_engine.score.passage import passage_of
from mused_engine.singing.synthetic import sing
from mused_engine.tables.writing import write_csv, write_xlsx
from mused_engine.zips import MAX_MEMBERS
from tests import media
from tests.workbooks import raw_xlsx, xls, zip_of

Write = Callable[[BinaryIO], object]
TUNE = STARTER / "twinkle-twinkle.jps"
ROWS, TAKE_S = LIMITS.table_rows, LIMITS.recording_seconds


class Case(NamedTuple):
    name: str
    command: str  # a module with a `main`, and its arguments before the file
    suffix: str
    write: Write
    expected: str  # "read", or an error's code


def cases(kind: str, command: str, suffix: str, *rows: tuple[str, Callable[[], bytes | str], str]) -> list[Case]:
    def writer(make: Callable[[], bytes | str]) -> Write:
        return lambda file: file.write(made.encode() if isinstance(made := make(), str) else made)

    return [Case(f"{kind}: {name}", command, suffix, writer(make), expected) for name, make, expected in rows]


@cache
def _singing() -> bytes:
    return (sing(passage_of(read_jianpu_score(TUNE.read_text()).score)).samples * 32767).astype("<i2").tobytes()


def wav(seconds: float, *, rate: int = 16000, channels: int = 1, sparse: bool = False) -> Write:
    """The tune over and over or, in a sparse file, once."""

    def write(file: BinaryIO) -> None:
        size, tune = 2 * channels * round(seconds * rate), _singing()
        shape = struct.pack("<IHHIIHH", 16, 1, channels, rate, 2 * channels * rate, 2 * channels, 16)
        file.write(b"RIFF" + struct.pack("<I", 36 + size) + b"WAVEfmt " + shape + b"data" + struct.pack("<I", size))
        for _ in range(1 if sparse else size // len(tune) + 1):
            file.write(tune)
        file.truncate(44 + size)

    return write


def endless_flac(hours: int) -> bytes:
    """Silence, with no length in its header."""
    file = io.BytesIO()
    with av.open(file, "w", format="flac") as container:
        stream = container.add_stream("flac", 8000, {"frame_size": "60000"}, layout="mono", format="s16")
        minute = av.AudioFrame.from_ndarray(np.zeros((1, 60 * 8000), np.int16), format="s16", layout="mono")
        minute.rate = 8000
        for _ in range(60 * hours):
            container.mux(stream.encode(minute))
    return file.getvalue()[:22] + bytes(4) + file.getvalue()[26:]


def picture(mode: str, format: str, height: int = 10_000, **options: object) -> bytes:
    return bytes(media.image_bytes(Image.new(mode, (10_000, height)), format, **options))


def jianpu(notes: int) -> str:
    return "Q: 1 2 3 5 | 6 5 3 2 |\n" * (notes // 8) + "Q: 1\n" * (notes % 8)


def musicxml(notes: int, prologue: str = "") -> str:
    note = "<note><pitch><step>C</step><octave>4</octave></pitch><duration>1</duration></note>"
    bars = f"<measure>{note * 4}</measure>" * (notes // 4) + f"<measure>{note}</measure>" * (notes % 4)
    return f"{prologue}<score-partwise><part>{bars}</part></score-partwise>"


def midi(notes: int) -> bytes:
    track = b"".join(bytes((0, 0x90, 60 + index % 12, 80, 96, 60 + index % 12, 0)) for index in range(notes))
    return b"MThd" + struct.pack(">IHHH", 6, 0, 1, 96) + b"MTrk" + struct.pack(">I", len(track)) + track


def melodies(count: int, notes: int) -> bytes:
    tune = ",".join(f"[{index * 100},100,{60 + index % 12}]" for index in range(notes))
    return "".join(f'{{"id":"{count}-{index}","notes":[{tune}]}}\n' for index in range(count)).encode()


def students(count: int) -> list[list[str]]:
    rows = (
        [f"{row:08}", f"示例{chr(0x4E00 + row % 5000)}", "AB"[row % 2], f"{row % 83}", f"{row % 97}"]
        for row in range(count)
    )
    return [["学号", "姓名", "group", "pre", "post"], *rows]


def table(write: Callable[[list[str], list[list[str]]], bytes], count: int) -> bytes:
    header, *rows = students(count)
    return write(header, rows)


LAUGHS = "<!DOCTYPE a [" + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)) + '<!ENTITY e0 "ha">]>'
TAKERS = {
    **{f"assess as {kind}": f"mused.cli assess {TUNE} --as {kind}" for kind in ("voice", "guzheng", "rhythm")},
    **{name: f"mused.cli {name}" for name in ("transcribe", "tag")},
    "playable copy": "benchmarks.limits.jobs copies",
}

CASES = [
    Case("hum: 60 s", "mused.cli search", ".wav", wav(LIMITS.hum_seconds), "read"),
    Case("hum: 61 s", "mused.cli search", ".wav", wav(LIMITS.hum_seconds + 1), "audio_too_long"),
    *(Case(f"take: 20 min, {name}", command, ".wav", wav(TAKE_S), "read") for name, command in TAKERS.items()),
    *(
        Case(f"take: a second more, {name}", command, ".wav", wav(TAKE_S + 1), "audio_too_long")
        for name, command in TAKERS.items()
    ),
    Case(
        "sound: 2 GB, sparse, 8 channels at 192 kHz",
        TAKERS["assess as rhythm"],
        ".wav",
        wav(699, rate=192_000, channels=8, sparse=True),
        "read",
    ),
    Case(
        "sound: 2 GB of nothing", "mused.cli segment", ".mp3", lambda file: file.truncate(2048 * MB), "audio_unreadable"
    ),
    Case("sound: one sample a second", TAKERS["playable copy"], ".wav", wav(TAKE_S, rate=1), "audio_truncated"),
    Case(
        "sound: a billion samples a second", "mused.cli segment", ".wav", wav(0.001, rate=10**9 + 7), "audio_truncated"
    ),
    *cases(
        "sound",
        TAKERS["transcribe"],
        ".flac",
        ("4 h of silence that states no length", lambda: endless_flac(4), "audio_too_long"),
    ),
    Case("lesson: 3 h", "mused.cli segment", ".wav", wav(LIMITS.lesson_seconds), "read"),
    Case("lesson: a second more", "mused.cli segment", ".wav", wav(LIMITS.lesson_seconds + 1), "audio_too_long"),
    *cases(
        "video",
        TAKERS["playable copy"],
        ".mov",
        ("8K", lambda: media.film(size=(7680, 4320)), "read"),
        ("over 8K", lambda: media.film(size=(8190, 4400), seconds=0.2), "video_unreadable"),
    ),
    *cases(
        "document",
        "benchmarks.limits.jobs document",
        "",
        ("PDF of 50 MB", lambda: media.PDF.ljust(LIMITS.document_bytes, b"\0"), "read"),
        ("100 megapixels, JPEG", lambda: picture("RGB", "JPEG"), "read"),
        ("100 megapixels, progressive CMYK JPEG", lambda: picture("CMYK", "JPEG", progressive=True), "read"),
        ("100 megapixels, transparent PNG", lambda: picture("RGBA", "PNG", compress_level=1), "read"),
        ("100 megapixels, grey transparent PNG", lambda: picture("LA", "PNG", compress_level=1), "read"),
        ("50 megapixels, WebP", lambda: picture("RGBA", "WEBP", 5000, method=0), "read"),
        ("50 megapixels, AVIF", lambda: picture("RGBA", "AVIF", 5000, speed=10), "read"),
        ("100 megapixels and a row", lambda: picture("1", "PNG", 10_001), "photo_too_large"),
    ),
    *cases(
        "jianpu",
        "mused.cli library add",
        ".jps",
        ("100,000 notes", lambda: jianpu(MAX_NOTES), "read"),
        ("100,001 notes", lambda: jianpu(MAX_NOTES + 1), "too_many_notes"),
        ("repeats of repeats", lambda: "Q: " + "|: 1 " * 9 + ":|x99 2 " * 9, "too_many_bars"),
        ("10 MB and a byte", lambda: " " * (LIMITS.score_bytes + 1), "score_too_large"),
    ),
    *cases(
        "jianpu",
        "benchmarks.limits.jobs views",
        ".jps",
        ("100,000 notes, drawn, played and exported", lambda: jianpu(MAX_NOTES), "read"),
        ("800 rests of 1,000 beats, likewise", lambda: "Q: 0{1000} |\n" * 800, "read"),
        ("801 rests of 1,000 beats", lambda: "Q: 0{1000} |\n" * 801, "too_many_voice_bars"),
        (
            "500 voices and 400 bars, likewise",
            lambda: "".join(f"Q{n}: 1\n" for n in range(500)) + "Q1: 1 |\n" * 399,
            "read",
        ),
    ),
    *cases(
        "jianpu",
        "mused.cli finger --instrument guzheng",
        ".jps",
        ("100,000 notes, fingered", lambda: jianpu(MAX_NOTES), "read"),
    ),
    *cases(
        "jianpu",
        "mused.cli tag",
        ".jps",
        ("100,000 notes, as a dance track", lambda: jianpu(MAX_NOTES), "score_too_long"),
    ),
    *cases(
        "ABC",
        "mused.cli score",
        ".abc",
        ("100,000 notes", lambda: "K:C\n" + "CDEG AGED|\n" * (MAX_NOTES // 8), "read"),
        ("10 MB of notes", lambda: "K:C\n" + "CDEG AGED|\n" * 950_000, "abc_too_many_signs"),
    ),
    *cases(
        "MusicXML",
        "mused.cli score",
        ".mxl",
        ("100,000 notes", lambda: musicxml(MAX_NOTES), "read"),
        ("100,001 notes", lambda: musicxml(MAX_NOTES + 1), "too_many_notes"),
        ("50 MB unpacked", lambda: zip_of({"a.xml": musicxml(60_000).ljust(LIMITS.zip_bytes)}), "read"),
        ("a byte more", lambda: zip_of({"a.xml": " " * (LIMITS.zip_bytes + 1)}), "score_unpacked_too_large"),
        ("a billion laughs", lambda: f"{LAUGHS}<score-partwise>&e9;</score-partwise>", "xml_entities"),
        ("a million tags deep", lambda: "<score-partwise>" + "<a>" * 10**6, "xml_too_complex"),
    ),
    *cases(
        "MIDI",
        "mused.cli score",
        ".mid",
        ("100,000 notes", lambda: midi(MAX_NOTES), "read"),
        ("2 MB of notes", lambda: midi(LIMITS.midi_bytes // 7 - 4), "too_many_notes"),
        ("a note more", lambda: midi(LIMITS.midi_bytes // 7), "midi_too_large"),
    ),
    *cases(
        "melody list",
        "mused.cli library add",
        ".jsonl.gz",
        ("256 MB unpacked", lambda: gzip.compress(melodies(15_500, 1000).ljust(MAX_LIST_BYTES), 1), "read"),
        ("a byte more", lambda: gzip.compress(bytes(MAX_LIST_BYTES + 1), 1), "melody_list_too_large"),
        ("200,000 lines", lambda: melodies(MAX_LIST_LINES, 1), "read"),
        ("200,001 lines", lambda: melodies(MAX_LIST_LINES + 1, 1), "melody_list_too_long"),
    ),
    *cases(
        "zip",
        "mused.cli library add",
        ".zip",
        ("5,000 scores", lambda: zip_of({f"{n}.jps": jianpu(8) for n in range(MAX_MEMBERS)}), "read"),
        ("5,001 scores", lambda: zip_of({f"{n}.jps": jianpu(8) for n in range(MAX_MEMBERS + 1)}), "zip_too_large"),
        ("300 MB unpacked", lambda: zip_of({"a.jps": " " * 300 * MB}), "zip_too_large"),
    ),
    *cases(
        "roster",
        "mused.cli roster",
        "",
        ("20,000 rows, CSV", lambda: table(write_csv, ROWS), "read"),
        ("20,000 rows, XLSX", lambda: table(write_xlsx, ROWS), "read"),
        ("20,001 rows, CSV", lambda: table(write_csv, ROWS + 1), "table_too_many_rows"),
        ("60,000 rows, XLS", lambda: xls({"S": students(60_000)}), "table_too_many_rows"),
        ("10 MB and a byte", lambda: " " * (LIMITS.table_bytes + 1), "table_too_large"),
        ("10 MB of line breaks", lambda: "\n" * LIMITS.table_bytes, "table_too_many_rows"),
        ("10 MB in one row", lambda: "a," * (LIMITS.table_bytes // 2), "table_too_much_inside"),
        (
            "one cell, at XFD1048576",
            lambda: raw_xlsx('<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'),
            "roster_columns_unknown",
        ),
        ("column XFD filled", lambda: raw_xlsx('<row><c r="XFD1"><v>1</v></c></row>' * ROWS), "table_too_much_inside"),
        ("300 MB unpacked", lambda: raw_xlsx(" " * 300 * MB), "table_too_much_inside"),
        ("a billion laughs", lambda: raw_xlsx("&e9;", prologue=LAUGHS), "table_damaged"),
        ("a million empty cells", lambda: raw_xlsx(f"<row>{'<c/>' * 10**6}</row>"), "table_empty"),
        (
            "three million attributes",
            lambda: raw_xlsx("<row " + " ".join(f'a{n}=""' for n in range(3 * 10**6)) + "/>"),
            "table_too_much_inside",
        ),
        (
            "one long string in every cell",
            lambda: raw_xlsx('<row><c t="s"><v>0</v></c></row>' * ROWS, strings=f"<si><t>{'a' * 30_000}</t></si>"),
            "table_too_much_inside",
        ),
    ),
    *cases(
        "results",
        "mused.cli study --control A",
        ".csv",
        ("20,000 rows", lambda: table(write_csv, ROWS), "read"),
        ("20,001 rows", lambda: table(write_csv, ROWS + 1), "table_too_many_rows"),
    ),
]
