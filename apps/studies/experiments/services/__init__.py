"""Changes, by step."""
