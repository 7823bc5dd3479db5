import numba
import numpy as np
import pytest

from mused_engine.audio.pitch import track_pitch
from mused_engine.search import lanes, shortlist
from mused_engine.search.hum import hum_of
from mused_engine.search.index import MelodyIndex
from mused_engine.search.lanes import LANES, every, load, store
from mused_engine.search.sieve import ending_scores
from mused_engine.search.spans import observe
from tests.engine.search.tunes import melody, tune
from tests.synth import hum

SONG = tune(7)
START = 20


@pytest.fixture(scope="module")
def heard():
    audio = hum(SONG, semitones=-9.3, speed=1.3, start_s=SONG.notes["onset_s"][START], seconds=12)
    return observe(hum_of(track_pitch(audio)))


def test_lanes_agree_with_numpy():
    @numba.njit
    def compute(a, b, carry, out):
        these, those = load(a, 0), load(b, 0)
        store(out, 0, lanes.plus(these, those))
        store(out, LANES, lanes.minus(these, those))
        store(out, 2 * LANES, lanes.size(lanes.difference(these, those)))
        store(out, 3 * LANES, lanes.halved_within(these, every(20)))
        store(out, 4 * LANES, lanes.times(lanes.smaller(these, every(51)), 5))
        store(out, 5 * LANES, lanes.pushed(carry, 0, these))

    a, b = np.random.default_rng(0).integers(0, 256, (2, LANES), np.uint8)
    carry, out = np.array([9], np.uint8), np.empty((6, LANES), np.uint8)
    compute(a, b, carry, out.ravel())
    expected = [
        np.minimum(a.astype(int) + b, 255),
        np.maximum(a.astype(int) - b, 0),
        np.abs((a - b).view(np.int8).astype(int)),
        a.view(np.int8).clip(-20, 20) // 2,
        np.minimum(a, 51) * 5,
        [9, *a[:-1]],
    ]
    assert (out.tolist(), carry[0]) == ((np.array(expected) % 256).tolist(), a[-1])


def test_a_melody_scores_the_same_wherever_it_lies_among_the_lanes_and_in_any_key(heard):
    def peak(notes_before, semitones):
        song = melody(SONG.notes["pitch"] + semitones, SONG.notes["duration_s"])
        scores = ending_scores(heard, MelodyIndex.of([tune(1, notes_before), song]).notes)
        return scores.max(), scores.argmax() - notes_before

    assert len({peak(before, semitones) for before in range(60, 260, 7) for semitones in (-50, 0, 31)}) == 1


def test_the_hummed_passage_is_among_a_few_notes_out_of_many(heard, monkeypatch):
    monkeypatch.setattr(shortlist, "WHOLE_NOTES", 0)
    monkeypatch.setattr(shortlist, "ALIGNED_NOTES", 1)
    monkeypatch.setattr(shortlist, "LEADERS", 0)
    index = MelodyIndex.of([tune(1000, notes=100_000), SONG, tune(1001, notes=100_000)])
    rows = shortlist.shortlist(index, heard) - 100_000
    assert set(range(START, START + 20)) <= set(rows.tolist()) <= set(range(60))
    without = index.only(index.keys[::2])
    assert 1 not in without.melodies_at(shortlist.shortlist(without, heard))
