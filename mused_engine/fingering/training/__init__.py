"""Rebuilds the fingering models."""
