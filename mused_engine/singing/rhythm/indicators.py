"""Apart from the assessment, so that the web process can name them without loading it."""

INDICATORS = ("rhythm", "completeness", "no_extras", "steady_tempo", "rests", "on_beat")
