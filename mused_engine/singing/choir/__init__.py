"""Singing in parts: who sings which line, how each section does, and all the takes as one choir."""
