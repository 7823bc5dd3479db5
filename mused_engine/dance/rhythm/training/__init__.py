"""Rebuilds the networks for beats, bars and metre."""
