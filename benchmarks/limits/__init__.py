"""Files at and past every limit, under a memory cap."""
