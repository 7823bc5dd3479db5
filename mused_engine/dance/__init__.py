"""The six elements of a piece of dance music: rhythm, melody, harmony, structure, emotion and style."""
