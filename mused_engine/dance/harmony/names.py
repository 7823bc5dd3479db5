"""Chords and keys, by number and by name."""

from mused_engine.score.spelling import key_name

QUALITIES = {"maj": (0, 4, 7), "min": (0, 3, 7), "dim": (0, 3, 6)}
NO_CHORD = 12 * len(QUALITIES)
"""Any other chord is numbered 12 * quality + root. A key is numbered in the same way, as its tonic chord."""


def chord_name(chord: int, fifths: int) -> str:
    if chord == NO_CHORD:
        return "N"
    quality, root = divmod(chord, 12)
    # Within Gb to A#, a root is spelled from the key's flat second to its sharp fourth.
    flattest = min(max(fifths - 5, -6), -1)
    return f"{key_name((7 * root - flattest) % 12 + flattest)}:{list(QUALITIES)[quality]}"


def pitch_class(name: str) -> int:
    """Of a chord or a key, such as `Bb:min7` or `F#m`."""
    return ("C D EF G A B".index(name[0]) + name[1:2].count("#") - name[1:2].count("b")) % 12


def signature_of(key: int) -> int:
    """Sharps, or flats when negative: the fewest that give this key."""
    minor, tonic = divmod(key, 12)
    return (7 * (tonic + 3 * minor) + 5 + minor) % 12 - 5 - minor


def name_of_key(key: int) -> str:
    minor = key >= 12
    return f"{key_name(signature_of(key), minor=minor)} {'minor' if minor else 'major'}"
