"""The methods that can be chosen. The web process imports this, so it loads none of them."""

from typing import Literal

NoteMethod = Literal["dtw", "ngram", "oscm", "edit"]
HumMethod = Literal["contour-hmm", "hmm"] | NoteMethod

# In each, the most accurate comes first, and is the default.
NOTE_METHODS: tuple[NoteMethod, ...] = ("dtw", "ngram", "oscm", "edit")
HUM_METHODS: tuple[HumMethod, ...] = ("contour-hmm", *NOTE_METHODS, "hmm")

LEAST_NOTES = 5
"""Fewer fit almost every tune."""
MOST_NOTES = 64
"""The edit distance keeps a bit for each in one machine word."""
