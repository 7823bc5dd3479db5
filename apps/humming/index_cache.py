"""The search index as a cache of the library: in this process, then on disk, then built from the database."""

from django.conf import settings
from filelock import FileLock

from apps.accounts.models import User
from apps.library import selectors as library
from apps.library.collections import hummable_pieces
from mused_engine.search.index import MelodyIndex, saved_index


class IndexCache:
    """While the library stays as it is, a search costs it one look at one row."""

    def __init__(self) -> None:
        self._revision: object = None

    def visible_to(self, user: User | None) -> MelodyIndex:
        revision = library.revision()
        if revision != self._revision:
            self._index, self._owners = up_to_date_index(), library.owners_of_private_pieces()
            self._views: dict[User | None, MelodyIndex] = {}
            self._revision = revision
        # All who have no private pieces see the same.
        viewer = user if user and user.pk in self._owners else None
        if viewer not in self._views:
            hidden = library.melody_keys_hidden_from(viewer)
            self._views[viewer] = self._index.only(set(self._index.keys.tolist()) - hidden) if hidden else self._index
        return self._views[viewer]


def up_to_date_index() -> MelodyIndex:
    settings.CACHE_DIR.mkdir(exist_ok=True)
    folder = settings.CACHE_DIR / "melodies"
    with FileLock(folder.with_suffix(".lock")):
        return saved_index(folder, library.melody_keys(hummable_pieces()), library.melodies_by_key)
