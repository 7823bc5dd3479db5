from django.dispatch import Signal

job_queued = Signal()
"""Sent with `job` once it is committed. Whatever carries jobs to workers listens."""

job_ended = Signal()
"""Sent with `job` inside the transaction that marks it done, failed or cancelled."""

worker_starting = Signal()
"""Sent with `lane` before a worker takes its first job: the moment to load models."""
