"""The statistics of studies and surveys."""
