"""The networks around the alignment, and their training."""

import numpy as np
import pytest
import torch

from mused_engine.audio.decode import Audio
from mused_engine.audio.pitch import track_pitch
from mused_engine.networks.running import Network
from mused_engine.search.evidence import MARGIN
from mused_engine.search.hmm import best_paths, ending_costs
from mused_engine.search.hum import hum_of
from mused_engine.search.model import shipped_model
from mused_engine.search.rescoring import aligned
from mused_engine.search.spans import observe
from mused_engine.search.states import states_of
from mused_engine.search.training import judging
from mused_engine.search.training.calibrating import confidence_weights
from mused_engine.search.training.contests import RIVALS, contest_of
from mused_engine.search.training.shelves import Shelf, song_of
from mused_engine.search.training.variants import variants
from mused_engine.search.voice import singer_alone
from tests.engine.search.tunes import melody, tune
from tests.synth import hum

SHELF = Shelf.of({str(seed): song_of(tune(seed)) for seed in range(60)})
TRACK = track_pitch(hum(tune(20), semitones=-3))
HUM = hum_of(TRACK)


def test_a_weaker_sound_is_dropped_from_the_singers_pauses():
    sung = hum(tune(20), seconds=4).samples
    behind = 0.2 * hum(melody([45, 46] * 20, 0.3), seconds=9).samples
    mix = np.concatenate([sung, np.zeros(16000, np.float32), sung])[: len(behind)]
    track = track_pitch(Audio(mix + behind[: len(mix)], 16000))
    pause = np.abs(track.times_s - len(sung) / 16000 - 0.5) < 0.4
    before, after = ~np.isnan(track.pitch), ~np.isnan(singer_alone(track, shipped_model().voice).pitch)
    assert before[pause].mean() > 0.7
    assert after[pause].mean() < 0.1
    assert after[track.pitch > 50].mean() > 0.95


def test_traced_paths_cost_what_the_search_said_across_blocks():
    heard = observe(HUM)
    paths = best_paths(heard, SHELF.states, SHELF.bounds)
    assert paths.costs == pytest.approx(np.minimum.reduceat(ending_costs(heard, SHELF.states), SHELF.bounds[:-1]), 1e-3)
    assert (paths.costs.argmin(), paths.notes[20, 0]) == (20, SHELF.bounds[20])
    assert np.all(np.diff(paths.notes) >= 0)


def test_the_evidence_is_the_same_in_any_written_key():
    song = song_of(tune(20))
    tables = [aligned(HUM, observe(HUM), song._replace(pitch=song.pitch + up), np.array([0, 60]))[1] for up in (0, 7)]
    assert tables[0] == pytest.approx(tables[1], abs=1e-2)


def test_the_judge_cannot_see_the_next_hum_of_its_batch():
    assert sum(shipped_model().judge.dilations) == sum(judging.DILATIONS) <= MARGIN


def test_training_on_harder_copies_of_a_hum_gives_a_score_that_rises_with_the_odds(monkeypatch):
    monkeypatch.setattr(judging, "STEPS", 3)
    monkeypatch.setattr("mused_engine.search.training.calibrating.HUMS", 10)
    rng = np.random.default_rng(0)
    torch.manual_seed(0)
    hums = [hum_of(track) for track in variants(TRACK, [TRACK, TRACK], rng)]
    contests = [contest_of(each, "20", song_of(tune(20)), SHELF) for each in hums]
    costs = best_paths(observe(HUM), states_of(*contests[0].passages), contests[0].bounds).costs
    assert (len(costs), costs[0] + 5 < costs[1:].min()) == (1 + RIVALS, True)
    judge = Network.of(judging.trained_judge([judging.case_of(each) for each in contests], rng, report=lambda _: None))
    assert confidence_weights(judge, contests, [SHELF], rng)[1] > 0
