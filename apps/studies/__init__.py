"""Cohort statistics, randomised studies and surveys."""
