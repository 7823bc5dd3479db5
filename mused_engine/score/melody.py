"""A tune as it is sung: the form of a piece that search works on."""

import hashlib
from dataclasses import dataclass, field

import msgspec
import numpy as np
from numpy.typing import NDArray

NOTE = np.dtype([("onset_s", "<f4"), ("duration_s", "<f4"), ("pitch", "<f4")])
BAR = np.dtype([("onset_s", "<f4"), ("position", "<i4")])


@dataclass(frozen=True, eq=False)
class Melody:
    """One note at a time, in order, with repeats unfolded."""

    notes: NDArray[np.void]  # of NOTE
    bars: NDArray[np.void] = field(default_factory=lambda: np.empty(0, BAR))  # as played; positions count from 1

    @property
    def key(self) -> int:
        """A 63-bit name for these notes. An index that files melodies under it can never be stale."""
        return int.from_bytes(hashlib.blake2b(self.notes.tobytes(), digest_size=8).digest()) >> 1

    def bar_at(self, time_s: float) -> int | None:
        """The written position of the bar that is being played, or None in a melody without bars."""
        if not len(self.bars):
            return None
        return int(self.bars["position"][np.searchsorted(self.bars["onset_s"][1:], np.float32(time_s), side="right")])

    def to_bytes(self) -> bytes:
        return msgspec.msgpack.encode((self.notes.tobytes(), self.bars.tobytes()))

    @classmethod
    def from_bytes(cls, data: bytes | memoryview) -> "Melody":
        notes, bars = msgspec.msgpack.decode(data, type=tuple[bytes, bytes])
        return cls(np.frombuffer(notes, NOTE), np.frombuffer(bars, BAR))
