"""The processes that `mused serve` runs."""
