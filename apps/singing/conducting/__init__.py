"""The conducting exercise, and rounds that share the baton out among a class."""
