"""Rebuilds the networks that follow a melody."""
