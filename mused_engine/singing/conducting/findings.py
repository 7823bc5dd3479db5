"""What each judge of a take hands back."""

from dataclasses import dataclass, field

import numpy as np

from mused_engine.errors import Notice, Params


@dataclass(frozen=True)
class Fault:
    weight: float  # from 0 to 1
    bar: int
    notice: Notice


@dataclass(frozen=True)
class Finding:
    share: float
    faults: list[Fault] = field(default_factory=list)


def fault(code: str, message: str, *, weight: float, bar: int, **others: str | int) -> Fault:
    params: Params = {"bar": bar, **others}
    return Fault(weight, bar, Notice(code, message, params))


def credit(error: float, *, fine: float, hopeless: float) -> float:
    """1 up to `fine`, falling evenly to 0 at `hopeless`."""
    return float(np.clip((hopeless - error) / (hopeless - fine), 0, 1))
