"""The school's pretrained encoder, kept as one file in storage so that any worker can load it."""

import tempfile
from functools import lru_cache
from pathlib import Path
from zipfile import ZipFile

from django.core.files.storage import default_storage

from apps.dance.models import StoredEncoder
from apps.jobs.kinds import Progress
from apps.recordings.storing import store
from mused_engine.classify.encoder import Encoder, fetch_encoder, load_encoder


def store_encoder(source: str | Path, progress: Progress) -> StoredEncoder:
    """From the model hub (a str) or a folder (a Path). It is not yet in use."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch, tempfile.TemporaryFile() as packed:
        progress(0.1)
        folder = Path(scratch, "encoder")
        card = fetch_encoder(source, folder)
        progress(0.8)
        with ZipFile(packed, "w") as archive:
            for file in folder.iterdir():
                archive.write(file, file.name)
        encoder = StoredEncoder(name=card.name, digest=card.id, size_bytes=packed.tell())

        def claim(name: str) -> bool:
            encoder.archive = name
            encoder.save()
            return True

        store("models/encoder", packed, claim=claim)
    return encoder


def loaded(encoder: StoredEncoder | None) -> Encoder | None:
    return _unpacked(encoder.archive.name) if encoder else None


@lru_cache(maxsize=1)
def _unpacked(name: str) -> Encoder:
    """A stored name is never used twice, so what is remembered under it cannot be stale."""
    # Windows cannot delete weights that are mapped into memory.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        with default_storage.open(name) as file, ZipFile(file) as archive:
            archive.extractall(folder)
        return load_encoder(Path(folder))
