"""From a voice to its notes, with no score to go by, and from those notes to notation."""
