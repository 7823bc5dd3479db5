"""Finding a hummed tune among many melodies."""
