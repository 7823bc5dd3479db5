"""Describing each sound once. A kept description is used only with the version and the encoder that made it."""

import hashlib
import io
from pathlib import Path
from typing import BinaryIO

from django.db.models import QuerySet

from apps.core.limits import LIMITS
from apps.dance.models import KeptDescription, StoredEncoder, Track
from apps.dance.vocabularies.encoders import loaded
from apps.dance.vocabularies.selectors import digest_of
from apps.recordings.storing import store
from mused_engine.audio.decode import decode
from mused_engine.audio.features import Features
from mused_engine.classify.copies import fingerprint_of
from mused_engine.classify.description import Description, describe
from mused_engine.classify.model import without_encoder
from mused_engine.classify.results import VERSION


def describe_anew(track: Track, features: Features, encoder: StoredEncoder | None) -> Description:
    return _keep(KeptDescription(track=track, fingerprint=fingerprint_of(features.mel)), features, encoder)


def description_of_track(track: Track, encoder: StoredEncoder | None) -> Description:
    """Of a track that has been analysed."""
    if kept := _read(KeptDescription.objects.filter(track=track), encoder):
        return kept
    assert track.recording
    with track.recording.open_original() as original:
        return describe_anew(track, _features(original.file), encoder)


def description_of_file(path: Path, encoder: StoredEncoder | None) -> tuple[Description, str]:
    """With the digest of its bytes, under which it is kept."""
    with path.open("rb") as file:
        digest = hashlib.file_digest(file, "sha256").hexdigest()
        kept = _read(KeptDescription.objects.filter(digest=digest), encoder)
        return kept or _keep(KeptDescription(digest=digest), _features(file), encoder), digest


def _features(file: BinaryIO) -> Features:
    return Features(decode(file, max_seconds=LIMITS.recording_seconds))


def _read(rows: QuerySet[KeptDescription], encoder: StoredEncoder | None) -> Description | None:
    rows = rows.filter(version=VERSION).only("file")
    if not (kept := (rows.filter(encoder=encoder.digest) if encoder else rows).first()):
        return None
    try:
        with kept.file.open("rb") as file:
            description = Description.from_bytes(file.read())
    except FileNotFoundError:  # Another worker has just replaced it.
        return None
    return description if encoder else without_encoder(description)


def _keep(row: KeptDescription, features: Features, encoder: StoredEncoder | None) -> Description:
    """A description is a fact about the sound, so it is kept at once, whatever becomes of the job that made it."""
    description = describe(features, loaded(encoder))
    row.version, row.encoder, row.likeness = VERSION, digest_of(encoder), description.likeness.tobytes()

    def claim(name: str) -> bool:
        if row.track_id and not Track.objects.select_for_update().filter(pk=row.track_id).values("pk"):
            return False
        KeptDescription.objects.filter(track=row.track_id, digest=row.digest).delete()
        row.file = name
        row.save()
        return True

    saved = description.to_bytes()
    store("descriptions/sound", io.BytesIO(saved), claim=claim)
    return Description.from_bytes(saved)  # rounded as a later reading will be, so that both give the same answer
