import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

from mused_engine.classify.learning import folds_of, train
from mused_engine.classify.model import Model
from mused_engine.classify.readiness import learnable
from mused_engine.classify.results import METHODS
from mused_engine.errors import InputError
from tests.engine.classify.sounds import KINDS, described

LABELS = [kind for kind in KINDS for _ in range(4)]
GROUPS = [f"{kind} {seed % 2}" for kind in KINDS for seed in range(4)]


@pytest.fixture(scope="module")
def tracks():
    return [described(kind, seed) for seed, kind in enumerate(LABELS)]


@pytest.fixture(scope="module")
def shares():
    return []


@pytest.fixture(scope="module")
def trained(tracks, shares):
    return train(tracks, LABELS, GROUPS, progress=shares.append)


@pytest.mark.parametrize("method", METHODS)
def test_method_learns_plain_differences_and_survives_saving(trained, method):
    [report] = [report for report in trained.report.methods if report.method == method]
    assert np.sum(report.confusion, axis=1).tolist() == [4, 4, 4]
    assert report.accuracy == np.trace(report.confusion) / 12 > 0.9
    prediction = Model.from_bytes(trained.models[method].to_bytes()).predict(described("tone", seed=99))
    assert prediction.guesses[0].label == "tone"
    assert sum(guess.probability for guess in prediction.guesses) == pytest.approx(1, abs=1e-3)


def test_progress_rises_to_the_end(trained, shares):
    assert shares == sorted(set(shares))
    assert shares[-1] == 1


def test_twelve_right_answers_prove_no_certainty(trained):
    prediction = trained.models["linear"].predict(described("hiss", seed=99))
    assert (prediction.guesses[0].label, prediction.unsure) == ("hiss", False)
    assert prediction.guesses[0].probability < 0.95


def test_labels_that_only_the_group_gives_away_score_no_better_than_chance(tracks):
    rng = np.random.default_rng(0)
    albums = [replace(tracks[0], summary=rng.standard_normal(100, np.float32)) for _ in range(41)]
    numbers = np.arange(120) % 40
    trained = train(
        [albums[n] for n in numbers], ["ab"[n % 2] for n in numbers], list(map(str, numbers)), method="linear"
    )
    assert trained.report.methods[0].accuracy < 0.65
    assert trained.models["linear"].predict(albums[40]).unsure


def test_folds_keep_groups_whole_and_spread_each_label():
    labels, groups = np.arange(100) // 10 % 2, np.arange(100) // 5
    folds = folds_of(labels.tolist(), groups.tolist(), np.random.default_rng(0))
    assert (np.ptp(folds.reshape(20, 5), axis=1) == 0).all()
    assert np.bincount(2 * folds + labels).tolist() == [10] * 10


def test_label_with_too_little_is_left_out_with_advice(tracks):
    report = train(tracks[:9], LABELS[:9], GROUPS[:9], method="linear").report
    assert (report.labels, report.tracks, report.best_first()[0].method) == (("clicks", "hiss"), 8, "linear")
    assert [(n.code, n.params) for n in report.notices] == [("tags_too_few_tracks", {"label": "tone", "missing": 2})]


@pytest.mark.parametrize(
    ("labels", "groups", "code"),
    [
        ("", "", "tags_one_label"),
        ("aaaa", "1234", "tags_one_label"),
        ("aaabb", "12345", "tags_too_few_tracks"),
        ("aaabbb", "123444", "tags_single_group"),
    ],
)
def test_too_little_to_learn_from_is_refused(labels, groups, code):
    with pytest.raises(InputError) as refusal:
        learnable(labels, groups)
    assert refusal.value.notice.code == code


def test_track_without_a_group_is_its_own():
    assert learnable("aaabbb", [""] * 6) == (("a", "b"), ())


def test_web_process_can_read_reports_without_numpy():
    check = "import sys, mused_engine.classify.readiness; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)
