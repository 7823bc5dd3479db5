"""The names of what a sung take is measured by. Light enough for the web process."""

INDICATORS = ("pitch", "melody", "intonation", "intervals", "key", "steadiness", "rhythm", "fluency", "completeness")

TOLERANCE_CENTS = 60
"""A sung note is correct within this, unless the teacher sets otherwise."""
