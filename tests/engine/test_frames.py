import itertools

import numpy as np
import pytest

from mused_engine.frames import likeliest_states, run_starts, runs_of, steadiest

STEPS, STATES = 6, 3
PATHS = np.array(list(itertools.product(range(STATES), repeat=STEPS)))


@pytest.mark.parametrize("seed", range(5))
def test_viterbi_finds_the_best_of_all_paths(seed):
    rng = np.random.default_rng(seed)
    scores, costs = rng.standard_normal((STEPS, STATES), np.float32), rng.random((STATES, STATES))
    earned, change_costs = scores[np.arange(STEPS), PATHS].sum(axis=1), 2 * rng.random(STEPS)

    totals = earned - costs[PATHS[:, 1:], PATHS[:, :-1]].sum(axis=1)
    path, total = likeliest_states(scores, costs)
    assert (path.tolist(), total) == (PATHS[totals.argmax()].tolist(), pytest.approx(totals.max(), abs=1e-5))

    totals = earned - (np.diff(PATHS) != 0) @ change_costs[1:]
    assert steadiest(scores, change_costs).tolist() == PATHS[totals.argmax()].tolist()


def test_runs_may_touch_both_ends():
    assert runs_of(np.array([True, True, False, True])).tolist() == [[0, 2], [3, 4]]
    assert run_starts(np.array([0, 0, 2, 0])).tolist() == [0, 2, 3]
