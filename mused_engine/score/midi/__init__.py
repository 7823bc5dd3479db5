"""Standard MIDI files and karaoke files."""
