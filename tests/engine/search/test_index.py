import numpy as np
import pytest

from mused_engine.search import index as index_module
from mused_engine.search.index import MelodyIndex
from mused_engine.search.windows import typical_windows
from tests.engine.search.tunes import index_of, melody, tune

TUNES = [tune(seed) for seed in range(12)]


def contents(index):
    distances, rows = index.nearest(typical_windows(50), 200, index.rows_of(None))
    return index.keys.tolist(), index.bounds.tolist(), index.notes.tobytes(), distances.tolist(), np.sort(rows).tolist()


def test_an_index_grown_and_pruned_in_steps_equals_one_built_at_once():
    grown = MelodyIndex()
    for each in [*TUNES, TUNES[0]]:
        grown.add({each.key: each})
    assert contents(grown) == contents(index_of(TUNES))
    grown.remove([TUNES[0].key, TUNES[5].key, 12345])
    grown.add({TUNES[0].key: TUNES[0]})
    assert contents(grown) == contents(index_of([*TUNES[1:5], *TUNES[6:], TUNES[0]]))
    grown.remove(grown.keys)
    assert contents(grown) == contents(MelodyIndex())


@pytest.mark.parametrize("melodies", [[], [melody([], 1), melody([60], 1)], TUNES], ids=["empty", "tiny", "tunes"])
def test_a_saved_index_loads_and_goes_on_growing(melodies, tmp_path):
    path, extra = tmp_path / "索引", tune(99)
    index_of(melodies).save(path)
    loaded = MelodyIndex.load(path)
    loaded.add({extra.key: extra})
    assert contents(loaded) == contents(index_of([*melodies, extra]))
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-500], lambda data: data[:-9000] + b"scribble" + data[-8992:]],
    ids=["empty", "cut", "overwritten"],
)
def test_a_damaged_file_is_not_loaded(damage, tmp_path):
    path = tmp_path / "index"
    index_of(TUNES).save(path)
    path.write_bytes(damage(path.read_bytes()))
    assert MelodyIndex.load(path) is None


def test_a_missing_file_or_one_of_another_format_is_not_loaded(tmp_path, monkeypatch):
    assert MelodyIndex.load(tmp_path / "index") is None
    index_of(TUNES).save(tmp_path / "index")
    monkeypatch.setattr(index_module, "FORMAT", index_module.FORMAT + 1)
    assert MelodyIndex.load(tmp_path / "index") is None
