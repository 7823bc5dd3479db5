import itertools
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from mused_engine.search import index as index_module
from mused_engine.search.index import MelodyIndex, saved_index
from tests.engine.search.tunes import melody, tune

TUNES = [tune(seed) for seed in range(12)]


def contents(index):
    return index.keys.tolist(), index.bounds.tolist(), index.notes[:].tobytes()


def saved(folder, melodies, fetched=None):
    by_key = {each.key: each for each in melodies}

    def fetch(keys):
        if fetched is not None:
            fetched.extend(keys)
        return {key: by_key[key] for key in keys}

    return saved_index(folder, list(by_key), fetch)


def test_notes_come_back_with_their_lengths_in_median_notes():
    slow = melody([0, 60.5, 127, 64], [2, 1, 4, 2])
    notes = MelodyIndex.of([TUNES[0], melody([], 1), slow]).notes[np.arange(60, 64)]
    assert notes[["onset_s", "duration_s", "pitch"]].tolist() == slow.notes.tolist()
    assert notes["length"] == pytest.approx([1, 0.5, 2, 1], rel=0.02)


def test_a_view_allows_its_keys_alone_and_leaves_the_index_as_it_was():
    index = MelodyIndex.of(TUNES[:3])
    assert index.only([TUNES[1].key, 12345]).allowed.tolist() == [False, True, False]
    assert index.allowed.all()


@pytest.mark.parametrize("melodies", [[], [melody([], 1), melody([60], 1)], TUNES], ids=["empty", "tiny", "tunes"])
def test_a_saved_index_grows_by_fetching_only_what_is_new(melodies, tmp_path):
    folder, extra, fetched = tmp_path / "索引", tune(99), []
    before = saved(folder, melodies)
    assert contents(saved(folder, [*melodies, extra], fetched)) == contents(MelodyIndex.of([*melodies, extra]))
    assert (fetched, contents(before)) == ([extra.key], contents(MelodyIndex.of(melodies)))


def test_a_removed_melody_leaves_the_disk_while_readers_keep_what_they_had(tmp_path):
    before, fetched = saved(tmp_path, TUNES), []
    assert contents(saved(tmp_path, TUNES[1:], fetched)) == contents(MelodyIndex.of(TUNES[1:]))
    assert (fetched, contents(before)) == ([], contents(MelodyIndex.of(TUNES)))
    del before
    saved(tmp_path, TUNES[2:])
    pitches = MelodyIndex.of(TUNES[:1]).notes.columns["pitch"].tobytes()
    assert not any(pitches in path.read_bytes() for path in tmp_path.iterdir())


@pytest.mark.parametrize("name", ["manifest.json", "pitch.*", "key.*"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[:-9], lambda data: data[:-9] + b"scribbled"],
    ids=["0", "cut", "mark"],
)
def test_a_damaged_index_is_rebuilt(name, damage, tmp_path):
    saved(tmp_path, TUNES)
    [path] = tmp_path.glob(name)
    path.write_bytes(damage(path.read_bytes()))
    assert contents(saved(tmp_path, TUNES)) == contents(MelodyIndex.of(TUNES))


def test_an_index_of_another_format_is_rebuilt(tmp_path, monkeypatch):
    saved(tmp_path, TUNES)
    monkeypatch.setattr(index_module, "FORMAT", index_module.FORMAT + 1)
    saved(tmp_path, TUNES, fetched := [])
    assert len(fetched) == len(TUNES)


class CrashError(Exception):
    pass


@pytest.mark.parametrize("wanted", [TUNES, TUNES[2:]], ids=["growing", "shrinking too"])
def test_a_crash_at_any_step_of_a_write_loses_nothing_that_was_saved(wanted, tmp_path, monkeypatch):
    def failing(method, steps_left):
        def step(*args, **kwargs):
            if next(steps_left) <= 0:
                raise CrashError
            return method(*args, **kwargs)

        return step

    for steps in itertools.count():
        folder, steps_left = tmp_path / str(steps), itertools.count(steps, -1)
        saved(folder, TUNES[:6])
        with monkeypatch.context() as patch:
            for name in ("open", "replace", "unlink"):
                patch.setattr(Path, name, failing(getattr(Path, name), steps_left))
            try:
                saved(folder, wanted)
                break
            except CrashError:
                pass
        # Other melodies than the crashed writer's, so that what it left behind must not count.
        after, fetched = [*TUNES[2:6], tune(99, notes=7)], []
        assert contents(saved(folder, after, fetched)) == contents(MelodyIndex.of(after))
        assert fetched == [after[-1].key]
    assert steps > 8


def test_a_killed_writer_keeps_its_finished_batches(tmp_path):
    code = """
import os, pathlib, sys
from mused_engine.search import index
from tests.engine.search.tunes import tune
index.BATCH = 5
fetch = lambda keys: os._exit(9) if 11 in keys else {key: tune(key) for key in keys}
index.saved_index(pathlib.Path(sys.argv[1]), range(12), fetch)
"""
    assert subprocess.run([sys.executable, "-c", code, tmp_path], check=False).returncode == 9
    index = saved_index(tmp_path, range(12), lambda keys: {key: TUNES[key] for key in keys if key >= 10})
    assert contents(index)[1:] == contents(MelodyIndex.of(TUNES))[1:]
