"""Rebuilds the two note recognisers."""
