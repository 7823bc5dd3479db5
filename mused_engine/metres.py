"""The metres that a listener tells apart. A score's time signature is `score.model.Metre`."""

from typing import Literal

Metre = Literal[2, 3, 4, 6]
BEATS_IN: dict[Metre, int] = {2: 2, 3: 3, 4: 4, 6: 2}
"""A beat is what a dancer steps to, so a bar in six has two."""
