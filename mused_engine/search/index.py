"""The melodies that can be found, end to end in one table, with a faiss index of their contours."""

import tempfile
import zipfile
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from mused_engine.score.melody import NOTE, Melody
from mused_engine.search.windows import DIMENSIONS, melody_windows, typical_windows

# Raise it when a saved index would no longer mean the same: older files are then rebuilt.
FORMAT = 1
# `length` is the time until the next note, in the melody's median notes, which makes it the same at any tempo.
INDEXED_NOTE = np.dtype([*NOTE.descr, ("length", "<f4")])
# Nobody hums a shorter note, and a grace note's length of 0 has no logarithm.
SHORTEST_S = 0.02
# The contours are filed in this many cells, of which a look-up reads the nearest few.
CELLS, CELLS_READ = 1024, 8

# Workers run side by side, one to a core.
faiss.omp_set_num_threads(1)


class MelodyIndex:
    """Melody `i` has the key `keys[i]` and the rows `bounds[i]:bounds[i + 1]` of `notes`."""

    def __init__(self) -> None:
        self.keys: NDArray[np.int64] = np.empty(0, np.int64)
        self.bounds: NDArray[np.int64] = np.zeros(1, np.int64)
        self.notes: NDArray[np.void] = np.empty(0, INDEXED_NOTE)
        # The cells are not learnt from the library, so an index never needs retraining and is the same however it grew.
        centres = faiss.IndexFlatL2(DIMENSIONS)
        centres.add(np.ascontiguousarray(typical_windows(CELLS)))
        self._contours: Any = faiss.IndexIVFFlat(centres, DIMENSIONS, CELLS)  # A contour's id is its row in `notes`.

    def add(self, melodies: Mapping[int, Melody]) -> None:
        """File melodies under their keys. A key that is already here stays as it is."""
        known = set(self.keys.tolist())
        new = {key: _indexed(melody) for key, melody in melodies.items() if key not in known}
        if windows := [melody_windows(notes["pitch"], notes["length"]) for notes in new.values() if len(notes)]:
            self._contours.add(np.concatenate(windows))
        sizes = np.array([len(notes) for notes in new.values()], np.int64)
        self.keys = np.append(self.keys, np.fromiter(new, np.int64))
        self.bounds = np.append(self.bounds, len(self.notes) + np.cumsum(sizes))
        self.notes = np.concatenate([self.notes, *new.values()])

    def remove(self, keys: Iterable[int]) -> None:
        stays = ~np.isin(self.keys, np.fromiter(keys, np.int64))
        if stays.all():
            return
        sizes = np.diff(self.bounds)
        row_stays = np.repeat(stays, sizes)
        self._contours.remove_ids(_selector(~row_stays))
        new_rows, cells = np.cumsum(row_stays) - 1, self._contours.invlists
        for cell in filter(cells.list_size, range(CELLS)):
            rows = faiss.rev_swig_ptr(cells.get_ids(cell), cells.list_size(cell))
            rows[:] = new_rows[rows]
        self.keys, self.notes = self.keys[stays], self.notes[row_stays]
        self.bounds = np.append(0, np.cumsum(sizes[stays]))

    def rows_of(self, keys: Collection[int] | None) -> NDArray[np.bool_]:
        """Which rows of `notes` belong to these melodies. None stands for all of them."""
        chosen = np.isin(self.keys, self.keys if keys is None else np.fromiter(keys, np.int64))
        return np.repeat(chosen, np.diff(self.bounds))

    def melodies_at(self, rows: NDArray[np.int64]) -> NDArray[np.int64]:
        return np.searchsorted(self.bounds, rows, side="right") - 1

    def nearest(
        self, windows: NDArray[np.float32], count: int, allowed: NDArray[np.bool_]
    ) -> tuple[NDArray[np.float32], NDArray[np.int64]]:
        """For each window, the squared distances and rows of the nearest allowed contours; -1 where they run out."""
        options, selector = faiss.SearchParametersIVF(), None if allowed.all() else _selector(allowed)
        options.nprobe, options.sel = CELLS_READ, selector
        distances, rows = self._contours.search(windows, count, params=options)
        return distances, rows

    def save(self, path: Path) -> None:
        """Replace the file in one step, so that a reader sees the old index or the new one."""
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, "index.npz")
            contours = faiss.serialize_index(self._contours)
            np.savez(draft, format=FORMAT, keys=self.keys, bounds=self.bounds, notes=self.notes, contours=contours)
            draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> "MelodyIndex | None":
        """The saved index, or None if the file is missing, fails its checksums or has another format."""
        index = cls()
        try:
            with path.open("rb") as file, np.lib.npyio.NpzFile(file) as saved:
                if saved["format"] != FORMAT:
                    return None
                index.keys, index.bounds, index.notes = saved["keys"], saved["bounds"], saved["notes"]
                index._contours = faiss.deserialize_index(saved["contours"])
        except (OSError, EOFError, KeyError, ValueError, RuntimeError, zipfile.BadZipFile):
            return None
        return index


def _selector(rows: NDArray[np.bool_]) -> faiss.IDSelector:
    return faiss.IDSelectorBitmap(np.packbits(rows, bitorder="little"))  # type: ignore[call-arg, arg-type]


def _indexed(melody: Melody) -> NDArray[np.void]:
    notes = np.empty(len(melody.notes), INDEXED_NOTE)
    if len(notes):
        notes[["onset_s", "duration_s", "pitch"]] = melody.notes
        lengths_s = np.maximum(np.append(np.diff(notes["onset_s"]), notes["duration_s"][-1]), SHORTEST_S)
        notes["length"] = lengths_s / np.median(lengths_s)
    return notes
