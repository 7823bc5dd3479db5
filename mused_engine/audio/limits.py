"""Apart from the decoder, so that the web process can state a limit without loading it."""

MAX_TAKE_S = 20 * 60
MAX_LESSON_S = 3 * 60 * 60
