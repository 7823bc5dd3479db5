"""A module for each subject. Django finds the models that are imported here."""

from apps.studies.models import experiments as experiments
from apps.studies.models import surveys as surveys
