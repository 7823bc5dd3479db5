"""The room that the school's data takes. Sizes come from the rows, so no file is visited."""

import shutil
from pathlib import Path

import msgspec
from django.core.files.storage import FileSystemStorage, default_storage
from django.db import connection
from django.db.models import Sum

from apps.recordings.models import Document, Recording, Upload

DATABASE_SIZE = {
    "sqlite": "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size",
    "postgresql": "SELECT pg_database_size(current_database())",
}


class Disk(msgspec.Struct, frozen=True):
    files_bytes: int  # recordings, documents and unfinished uploads
    database_bytes: int
    free_bytes: int | None  # on the disk that holds the files; a bucket does not say


def disk_use() -> Disk:
    sizes = {Recording: "size_bytes", Document: "size_bytes", Upload: "received_bytes"}
    files_bytes = sum(
        model._default_manager.aggregate(all=Sum(size, default=0))["all"] for model, size in sizes.items()
    )
    with connection.cursor() as cursor:
        cursor.execute(DATABASE_SIZE[connection.vendor])
        [database_bytes] = cursor.fetchone()
    return Disk(files_bytes, database_bytes, _free_bytes())


def _free_bytes() -> int | None:
    if not isinstance(default_storage, FileSystemStorage):
        return None
    folder = Path(default_storage.location)
    return shutil.disk_usage(folder if folder.exists() else folder.parent).free  # The first file makes the folder.
