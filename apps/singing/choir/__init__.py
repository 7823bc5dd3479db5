"""Singing in parts: voice parts, one assignment for them all, and the virtual choir."""
