"""Beating time for a choir: what a passage asks of its conductor, and how well a take showed it."""
