from django.dispatch import Signal

job_queued = Signal()
"""Sent with `job` once it is committed. Whatever carries jobs to workers listens."""

job_ended = Signal()
"""Sent with `job` inside the transaction that marks it done, failed or cancelled."""

chores_due = Signal()
"""Sent by the sweeper now and then: the moment to clear away what nobody will come back for."""

worker_starting = Signal()
"""Sent with `lane` before a worker takes its first job: the moment to load models."""
