"""What one hum says about the notes of its song. The web process imports this, so it holds nothing compiled."""

import msgspec

# A note's model moves only when this many people have sung it, so that its median lies between two other votes.
LEAST_SINGERS = 3


class Votes(msgspec.Struct, frozen=True):
    """How a run of notes was sung, against how it is written, once the singer's key and tempo are taken out."""

    first_note: int
    semitones: list[float]  # positive is sharp
    log_stretches: list[float]  # the natural logarithm of sung over written length

    @property
    def notes(self) -> slice:
        return slice(self.first_note, self.first_note + len(self.semitones))
