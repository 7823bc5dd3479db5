"""Uploaded sound, and who may hear it."""
