"""Hum to score: a sung tune, written down for its singer."""
