"""The school's pieces."""
