"""The statistics of studies and surveys.

A study is planned with `power.power_of`, drawn with `allocation.allocate` and reported with `analysis.analyse`.
"""
