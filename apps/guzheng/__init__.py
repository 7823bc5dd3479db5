"""Guzheng: fingering, the starter course, drills and played exercises."""
