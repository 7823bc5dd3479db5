"""Rebuilds everything that search has learnt. Only `mused train search` and the benchmark import it."""
