"""ABC's decorations, and what each means in a score."""

from mused_engine.score.model import Mark, Sign

_MARK_NAMES = {
    Mark.STACCATO: ". staccato wedge",
    Mark.FERMATA: "H invertedfermata",
    Mark.ACCENT: "L > emphasis marcato",
    Mark.MORDENT: "M lowermordent",
    Mark.INVERTED_MORDENT: "P uppermordent pralltriller",
    Mark.TRILL: "T trill(",
    Mark.SLIDE_UP: "J slide",
    Mark.TREMOLO: "/ // ///",
    Mark.PPP: "pppp",
    Mark.FFF: "ffff",
    Mark.SF: "sfz",
    Mark.CRESCENDO: "crescendo( <(",
    Mark.DIMINUENDO: "diminuendo( >(",
    Mark.HAIRPIN_END: "crescendo) <) diminuendo) >)",
}
MARKS = {mark.value: mark for mark in Mark} | {
    name: mark for mark, names in _MARK_NAMES.items() for name in names.split()
}
FINGERS = frozenset("012345")
UNSHOWN = frozenset(
    {"u", "v", "upbow", "downbow", "open", "thumb", "snap", "+", "plus"}
    | {"~", "R", "roll", "turn", "turnx", "invertedturn", "invertedturnx", "trill)"}
    | {"shortphrase", "mediumphrase", "longphrase"}
)
"""Bowing, rolls and the like, for which a score has no mark."""

_SIGNS = {
    "segno": Sign.SEGNO,
    "coda": Sign.CODA,
    "dacoda": Sign.TO_CODA,
    "tocoda": Sign.TO_CODA,
    "fine": Sign.FINE,
    **{name + goal: Sign.DA_CAPO for name in ("dc", "dacapo") for goal in ("", "alfine", "alcoda")},
    **{name + goal: Sign.DAL_SEGNO for name in ("ds", "dalsegno") for goal in ("", "alfine", "alcoda")},
}
SIGN_LETTERS = {"S": Sign.SEGNO, "O": Sign.CODA}


def sign_named(words: str) -> Sign | None:
    """Tunes give the road map as decorations and as words alike: `!D.C.!`, `"^D.C. al Fine"`."""
    return _SIGNS.get(words.lower().replace(".", "").replace(" ", ""))
