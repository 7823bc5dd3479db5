"""Trains what `running.Network` runs."""

from collections.abc import Callable, Sequence

import numpy as np
import torch
from safetensors.numpy import save
from torch import nn

REPORTS = 10

Report = Callable[[str], None]
"""Is told, a line at a time, how training goes."""


class FrameNetwork(nn.Module):
    """From (..., frames, inputs) to (..., frames, outputs). A frame sees sum(dilations) frames to each side."""

    def __init__(self, inputs: int, outputs: int, *, width: int, dilations: Sequence[int], dropout: float = 0) -> None:
        super().__init__()
        self.dilations = tuple(dilations)
        self.stem, self.narrow = nn.Linear(inputs, 2 * width), nn.Linear(2 * width, width)
        self.spread = nn.ModuleList(nn.Linear(width, 3 * width) for _ in dilations)
        self.mix = nn.ModuleList(nn.Linear(width, width) for _ in dilations)
        self.head = nn.Linear(width, outputs)
        self.drop = nn.Dropout1d(dropout)

    def forward(self, inputs: torch.Tensor) -> torch.Tensor:
        state = self.narrow(self.stem(inputs.flatten(end_dim=-3)).relu())
        frames = state.shape[1]
        for spread, mix, step in zip(self.spread, self.mix, self.dilations, strict=True):
            before, now, after = spread(_normalised(state)).chunk(3, dim=-1)
            now = now + nn.functional.pad(before, (0, 0, step, 0))[:, :frames]
            now = now + nn.functional.pad(after, (0, 0, 0, step))[:, step:]
            state = state + mix(self.drop(now.relu().mT).mT)
        outputs: torch.Tensor = self.head(_normalised(state))
        return outputs.reshape(*inputs.shape[:-1], -1)

    def saved(self) -> bytes:
        arrays = {name: tensor.numpy().astype(np.float16) for name, tensor in self.state_dict().items()}
        return save({**arrays, "dilations": np.array(self.dilations, np.int64)})


def _normalised(state: torch.Tensor) -> torch.Tensor:
    return state * torch.rsqrt(state.square().mean(dim=-1, keepdim=True) + 1e-5)


def fit(
    network: nn.Module,
    next_loss: Callable[[], torch.Tensor],
    *,
    steps: int,
    rate: float = 3e-3,
    decay: float = 0.05,
    report: Report,
) -> None:
    """`next_loss` draws a batch and runs the network on it."""
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=decay, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, rate, total_steps=steps)

    def update(step: int) -> None:
        nn.utils.clip_grad_norm_(network.parameters(), 1)
        optimiser.step()
        schedule.step()

    _descend(network, next_loss, update, steps, report)


def fit_with_muon(
    network: FrameNetwork, next_loss: Callable[[], torch.Tensor], *, steps: int, rate: float, report: Report
) -> None:
    """As `fit`, with orthogonalised updates, by which some networks learn in fewer steps."""
    weights = dict(network.named_parameters())
    inner = [name for name, weight in weights.items() if weight.ndim == 2 and name != "head.weight"]
    optimisers: tuple[torch.optim.Optimizer, ...] = (
        torch.optim.Muon([weights[name] for name in inner], weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW([weight for name, weight in weights.items() if name not in inner], fused=True),
    )

    def update(step: int) -> None:
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = rate * min(30 * step / steps, 1.02 - step / steps)
            optimiser.step()

    _descend(network, next_loss, update, steps, report)


def _descend(
    network: nn.Module, next_loss: Callable[[], torch.Tensor], update: Callable[[int], None], steps: int, report: Report
) -> None:
    losses = []
    network.train()
    for step in range(1, steps + 1):
        loss = next_loss()
        network.zero_grad()
        torch.autograd.backward(loss)
        update(step)
        losses.append(loss.item())
        if step % max(steps // REPORTS, 1) == 0:
            report(f"step {step} of {steps}: loss {np.mean(losses):.4f}")
            losses.clear()
    network.eval()
