"""How an app declares background work.

Its services name a `JobKind` and enqueue it. Its `handlers.py`, which only workers import, says what the job does.
"""

from collections.abc import Callable
from dataclasses import dataclass

from apps.jobs.models import Lane

Progress = Callable[[float], None]
"""Takes the share done. It raises if the job was cancelled, which is how a long job stops early."""

Save = Callable[[], None]

Handler = Callable[..., Save]
"""Takes a `Progress` and the job's arguments.

It computes, then returns what saves the result. It may run twice, but only one `Save` is ever committed.
"""

HANDLERS: dict[str, Handler] = {}


@dataclass(frozen=True)
class JobKind:
    name: str
    lane: Lane
    priority: int = 3  # 0 goes first in its lane, 9 last

    def handler(self, function: Handler) -> Handler:
        HANDLERS[self.name] = function
        return function
