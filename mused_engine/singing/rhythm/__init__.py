"""Rhythms that are tapped, clapped or chanted."""
