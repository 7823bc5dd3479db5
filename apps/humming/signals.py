from django.dispatch import Signal

confirmation_changed = Signal()
"""Sent with `search_id`, inside the transaction that confirms a search as another piece, or as none."""
