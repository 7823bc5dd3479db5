"""The melodies that can be found, end to end in one table, in memory or mapped from a folder."""

import copy
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

import numpy as np

from mused_engine.arrays import Bools, Ints
from mused_engine.score.melody import Melody
from mused_engine.search.column_files import ColumnFiles, Columns
from mused_engine.search.packing import NOTE_COLUMNS, PackedNotes, packed

# Raise it when a saved index would no longer mean the same: older folders are then rebuilt.
FORMAT = 2
MELODY_COLUMNS = {"key": "<i8", "size": "<i4"}
# Melodies are fetched and saved this many at a time, which bounds the memory needed and the work that a crash loses.
BATCH = 4000

Keys = Collection[int] | Ints


class MelodyIndex:
    """Melody `i` has the key `keys[i]` and the rows `bounds[i]:bounds[i + 1]` of `notes`.

    A search finds it only if `allowed[i]`.
    """

    def __init__(self, columns: Columns | None = None) -> None:
        self._hold(columns or _columns_of({}))

    @classmethod
    def of(cls, melodies: Iterable[Melody]) -> "MelodyIndex":
        """In memory, each under its own key."""
        return cls(_columns_of({melody.key: melody for melody in melodies}))

    def _hold(self, columns: Columns) -> None:
        self._columns = columns
        self.keys: Ints = columns["key"]
        self.bounds: Ints = np.append(0, np.cumsum(columns["size"], dtype=np.int64))
        self.notes = PackedNotes(columns)
        self.allowed: Bools = columns["size"] > 0

    def add(self, melodies: Mapping[int, Melody]) -> None:
        """File melodies under their keys, in memory. A key that is already here stays as it is."""
        known = set(self.keys.tolist())
        new = _columns_of({key: melody for key, melody in melodies.items() if key not in known})
        self._hold({name: np.concatenate([self._columns[name], values]) for name, values in new.items()})

    def only(self, keys: Keys) -> "MelodyIndex":
        """A view that shares these notes, and allows no other keys."""
        view = copy.copy(self)
        view.allowed = self.allowed & np.isin(self.keys, _array(keys))
        return view

    def melodies_at(self, rows: Ints) -> Ints:
        return np.searchsorted(self.bounds, rows, side="right") - 1


def saved_index(folder: Path, keys: Keys, fetch: Callable[[list[int]], Mapping[int, Melody]]) -> MelodyIndex:
    """The index in this folder, made to hold just these keys. Only one process at a time may call it on a folder.

    Melodies are filed by content, so whatever is there is right as far as it goes, and only the rest are fetched.
    """
    files, wanted = ColumnFiles(folder, MELODY_COLUMNS | NOTE_COLUMNS, version=FORMAT), _array(keys)
    held = files.mapped()
    stays = np.isin(held["key"], wanted)
    if not stays.all():
        # Copied rather than marked as deleted, so that nothing of an erased piece stays on the disk.
        note_stays = np.repeat(stays, held["size"])
        files.replace({name: values[stays if name in MELODY_COLUMNS else note_stays] for name, values in held.items()})
    missing = list(dict.fromkeys(wanted[~np.isin(wanted, held["key"])].tolist()))
    for start in range(0, len(missing), BATCH):
        files.append(_columns_of(fetch(missing[start : start + BATCH])))
    return MelodyIndex(files.mapped())


def _columns_of(melodies: Mapping[int, Melody]) -> Columns:
    sizes = np.array([len(melody.notes) for melody in melodies.values()], np.int32)
    return {"key": _array(melodies.keys()), "size": sizes, **packed(list(melodies.values()))}


def _array(keys: Keys) -> Ints:
    return keys if isinstance(keys, np.ndarray) else np.fromiter(keys, np.int64)
