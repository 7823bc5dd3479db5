"""Rhythms that are read or echoed."""
