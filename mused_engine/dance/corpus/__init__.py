"""Labelled music for training and measuring the models. It needs fluidsynth, which no analysis does."""
