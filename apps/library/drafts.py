"""Files turned into pieces that are ready to save. This is the slow half of an import, and touches no database."""

import hashlib
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePath
from typing import Any

import msgspec

from apps.library.models import MAX_SLUG_LENGTH, SORT_TITLE_LENGTH, Scoring
from apps.library.text_search import folded, romanised
from mused_engine.errors import InputError, Notice
from mused_engine.score.formats import SCORE_SUFFIXES, read_scores
from mused_engine.score.melody import Melody
from mused_engine.score.melody_list import ListedMelody, check_total_size, is_melody_list, read_melody_list
from mused_engine.score.model import Score
from mused_engine.score.reading import Reading
from mused_engine.score.spelling import key_name
from mused_engine.score.tune import melody_of
from mused_engine.zips import unzip

MAX_TITLE_LENGTH = 300


@dataclass(frozen=True)
class Draft:
    slug: str
    piece_fields: dict[str, Any]
    version_fields: dict[str, Any]


@dataclass(frozen=True)
class ReadFile:
    name: str
    drafts: tuple[Draft, ...] = ()
    warnings: tuple[Notice, ...] = ()
    error: Notice | None = None


def is_importable(name: str) -> bool:
    """Whether a file inside a folder or a zip is worth reading. Hidden files are the operating system's."""
    hidden = any(part.startswith((".", "__MACOSX")) for part in PurePath(name).parts)
    return not hidden and (is_melody_list(name) or name.lower().endswith(SCORE_SUFFIXES))


def read_upload(data: bytes, name: str) -> Iterator[tuple[float, ReadFile]]:
    """A file, or each file in a zip, with the share that has been read so far."""
    if not name.lower().endswith(".zip"):
        yield 1, read_file(data, name)
        return
    try:
        members = unzip(data, wanted=is_importable)
        if not members:
            raise no_scores_inside()
        check_total_size(content for member, content in members if is_melody_list(member))
    except InputError as error:
        yield 1, ReadFile(name, error=error.notice)
        return
    for done, (member, content) in enumerate(members, 1):
        yield done / len(members), read_file(content, f"{name}/{member}")


def no_scores_inside() -> InputError:
    return InputError("no_scores_inside", "There are no scores or melody lists in it.")


def read_file(data: bytes, name: str) -> ReadFile:
    try:
        if is_melody_list(name):
            return ReadFile(name, tuple(map(_listed_draft, read_melody_list(data))))
        readings, stem = read_scores(data, name), PurePath(name).stem
        slugs = [stem] if len(readings) == 1 else [f"{stem}-{number + 1}" for number in range(len(readings))]
        drafts = tuple(score_draft(reading, slug=slug) for reading, slug in zip(readings, slugs, strict=True))
        return ReadFile(name, drafts, tuple(warning for reading in readings for warning in reading.warnings))
    except InputError as error:
        return ReadFile(name, error=error.notice)


def score_draft(reading: Reading, *, slug: str) -> Draft:
    score = reading.score
    notes = [note for part in score.parts for line in part.lines for note in line.notes]
    if not any(note.tones or note.unpitched for note in notes):
        raise InputError("score_has_no_notes", "There are no notes in this score.")
    lyrics = sorted((syllable for note in notes for syllable in note.lyrics), key=lambda syllable: syllable.verse)
    opening = score.bars[0]
    return _draft(
        slug,
        melody_of(score),
        title=score.title,
        subtitle=" · ".join(score.subtitles),
        credits=" · ".join(score.credits),
        lyrics="".join(syllable.text for syllable in lyrics),
        score_json=msgspec.json.encode(score),
        jianpu=reading.jianpu or "",
        key=key_name(opening.fifths),
        metre=f"{opening.metre.beats}/{opening.metre.unit}",
        scoring=_scoring(score),
    )


def _scoring(score: Score) -> Scoring:
    instruments = {part.instrument for part in score.parts}
    if len(instruments) > 1:
        return Scoring.ENSEMBLE
    if instruments != {"voice"}:
        return Scoring(instruments.pop())
    return Scoring.CHOIR if sum(len(part.lines) for part in score.parts) > 1 else Scoring.MELODY


def _listed_draft(listed: ListedMelody) -> Draft:
    return _draft(listed.id, listed.melody, title=listed.title)


def _draft(
    slug: str,
    melody: Melody,
    *,
    title: str,
    subtitle: str = "",
    credits: str = "",
    lyrics: str = "",
    score_json: bytes | None = None,
    jianpu: str = "",
    **facets: str,
) -> Draft:
    slug = unicodedata.normalize("NFC", _storable(slug))  # macOS spells accents in file names its own way.
    if len(slug) > MAX_SLUG_LENGTH:
        raise InputError("id_too_long", f"An id may have {MAX_SLUG_LENGTH} characters at most.", limit=MAX_SLUG_LENGTH)
    melody_bytes, notes = melody.to_bytes(), melody.notes
    title = _storable(title or slug)[:MAX_TITLE_LENGTH]
    pinyin = romanised(title)
    piece_fields = {
        **facets,
        "title": title,
        "sort_title": pinyin[:SORT_TITLE_LENGTH],
        "subtitle": _storable(subtitle)[:MAX_TITLE_LENGTH],
        "credits": _storable(credits)[:MAX_TITLE_LENGTH],
        "duration_s": float(notes["onset_s"][-1] + notes["duration_s"][-1]) if len(notes) else 0,
        "melody_key": melody.key,
        "search_text": folded(_storable("\n".join([title, pinyin, subtitle, credits, slug, lyrics]))),
    }
    version_fields = {
        "score_json": score_json,
        "jianpu": _storable(jianpu),
        "melody_bytes": melody_bytes,
        "digest": hashlib.blake2b(score_json or melody_bytes, digest_size=16).hexdigest(),
    }
    return Draft(slug, piece_fields, version_fields)


def _storable(text: str) -> str:
    """PostgreSQL holds no NUL, and no database holds the stray surrogates of a file name in a foreign encoding."""
    return text.replace("\0", "").encode(errors="replace").decode()
