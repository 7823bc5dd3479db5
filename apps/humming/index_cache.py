"""The search index as a cache of the library: in this process, then on disk, then built from the database."""

from django.conf import settings
from filelock import FileLock

from apps.library import selectors as library
from apps.library.collections import hummable_pieces
from mused_engine.search.index import MelodyIndex


class IndexCache:
    def __init__(self) -> None:
        self._index = MelodyIndex()
        self._checksum: object = None

    def current(self) -> MelodyIndex:
        checksum = library.melody_checksum()
        if checksum != self._checksum:
            self._index, self._checksum = up_to_date_index(), checksum
        return self._index


def up_to_date_index() -> MelodyIndex:
    """Melodies are filed by content, so whatever is on disk is right as far as it goes, whoever wrote it."""
    settings.CACHE_DIR.mkdir(exist_ok=True)
    path = settings.CACHE_DIR / "melodies.index"
    with FileLock(path.with_suffix(".lock")):
        index = MelodyIndex.load(path) or MelodyIndex()
        wanted, held = library.melody_keys(hummable_pieces()), set(index.keys.tolist())
        if wanted != held:
            index.remove(held - wanted)
            index.add(library.melodies_by_key(wanted - held))
            index.save(path)
    return index
