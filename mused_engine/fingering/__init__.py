"""Proposing fingering for the guzheng and the piano. Only training imports torch."""
