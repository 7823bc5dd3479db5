"""The score model, with its readers and writers."""
