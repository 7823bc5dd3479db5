from django.dispatch import Signal

recording_measured = Signal()
"""Sent with `recording_id` in the transaction that stores a recording's duration."""
