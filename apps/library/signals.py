from django.dispatch import Signal

pieces_changed = Signal()
"""Sent inside any transaction that adds, edits, shares or deletes pieces."""
