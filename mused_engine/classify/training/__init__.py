"""Rebuilds the shipped classifiers. What a school teaches MusEd is learnt in `learning`."""
