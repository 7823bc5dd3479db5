import io

import numpy as np

from mused_engine.guzheng.listening.plucks import WEIGHTS
from mused_engine.guzheng.listening.training import trained_weights


def test_training_lowers_the_loss_and_gives_weights_of_the_shipped_shape():
    lines = []
    with np.load(io.BytesIO(trained_weights(report=lines.append, takes=3))) as new, np.load(WEIGHTS) as shipped:
        assert {name: new[name].shape for name in new} == {name: shipped[name].shape for name in shipped}
    first, *_, last = (float(line.split()[-1]) for line in lines if line.startswith("epoch"))
    assert last < first / 2
