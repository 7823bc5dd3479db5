"""Corpus training: confirmed hums, from those who agree to it, teach the search how each song is sung."""
