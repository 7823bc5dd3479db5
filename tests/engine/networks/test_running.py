import numpy as np
import pytest
import torch

from mused_engine.networks.running import FRAMES_AT_ONCE, Network
from mused_engine.networks.training import FrameNetwork, fit


@pytest.mark.parametrize("frames", [1, 3, 50, FRAMES_AT_ONCE + 70])
def test_numpy_gives_what_torch_gave(frames):
    torch.manual_seed(0)
    network = FrameNetwork(5, 2, width=8, dilations=(1, 4, 16)).eval()
    inputs = torch.randn(2, 3, frames, 5)
    assert Network.of(network.saved())(inputs.numpy()) == pytest.approx(network(inputs).detach().numpy(), abs=0.01)


def test_training_learns_to_look_ahead():
    torch.manual_seed(0)
    network = FrameNetwork(1, 1, width=8, dilations=(2,))

    def next_loss():
        inputs = torch.randn(8, 20, 1)
        return (network(inputs)[:, :-2] - inputs[:, 2:]).square().mean()

    fit(network, next_loss, steps=200, rate=0.02, report=lambda line: None)
    inputs = np.random.default_rng(0).normal(size=(200, 1)).astype(np.float32)
    assert np.corrcoef(Network.of(network.saved())(inputs)[:-2, 0], inputs[2:, 0])[0, 1] > 0.9
