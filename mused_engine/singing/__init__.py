"""Judging a sung take against its score, note by note."""
