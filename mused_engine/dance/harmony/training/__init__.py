"""Trains the networks for harmony. The music is rendered with fluidsynth, which no analysis needs."""
