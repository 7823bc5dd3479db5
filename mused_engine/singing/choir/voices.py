"""The voice parts, and which of them suits a range."""

from typing import Literal, get_args

Voice = Literal["soprano", "soprano_2", "alto", "alto_2", "tenor", "tenor_2", "bass", "bass_2", "high", "low"]
"""Where a section divides, the plain name is its upper half. `high` and `low` are children's voices."""

VOICES: tuple[Voice, ...] = get_args(Voice)

USUAL_RANGES: dict[Voice, tuple[int, int]] = {
    "soprano": (60, 81),
    "soprano_2": (58, 79),
    "alto": (55, 76),
    "alto_2": (53, 74),
    "tenor": (48, 69),
    "tenor_2": (46, 66),
    "bass": (43, 64),
    "bass_2": (40, 62),
    "high": (60, 79),
    "low": (55, 74),
}
"""What choral music asks of each, as MIDI numbers."""


def voices_suiting(lowest: int, highest: int) -> list[Voice]:
    """All of them, the best first. An untrained range is narrower than any part's, so its two ends count alike."""

    def misfit(voice: Voice) -> int:
        low, high = USUAL_RANGES[voice]
        return (lowest - low) ** 2 + (highest - high) ** 2

    return sorted(VOICES, key=misfit)
