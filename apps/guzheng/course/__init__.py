"""The starter course, a file for each exercise. Its name gives its grade and place, and its two credits are advice."""

from pathlib import Path

from apps.library.collections import STARTERS, Starter

COURSE = "guzheng-course"

# Scales and figures resemble every pentatonic tune a little, and nobody hums one to learn its name.
STARTERS[COURSE] = Starter(Path(__file__).parent, hummable=False)
