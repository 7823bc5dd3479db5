"""Finding a piece by humming it."""
