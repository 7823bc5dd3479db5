"""Surveys: experts select factors, groups of respondents weight them, and the weights become a rubric."""
