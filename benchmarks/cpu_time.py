"""Timing by the processor's clock, which other programs disturb least."""

import time
from collections.abc import Callable


def cpu_s(work: Callable[..., object], *arguments: object) -> float:
    start_s = time.process_time()
    work(*arguments)
    return time.process_time() - start_s
