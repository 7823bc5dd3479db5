"""Tracks set as work: the listening exercise and the dance assignment."""
