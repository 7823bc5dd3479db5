from django.dispatch import Signal

pieces_changed = Signal()
"""Sent inside any transaction that adds, edits or deletes pieces."""
