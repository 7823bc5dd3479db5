"""The guzheng: its strings, its fingering, and listening to it."""
