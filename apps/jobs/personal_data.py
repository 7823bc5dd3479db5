from apps.accounts.privacy.registry import erases
from apps.jobs.models import Job

erases(Job, "owner")  # A worker that is still at one of them then saves nothing.
