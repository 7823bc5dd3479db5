"""ABC notation, version 2.1. docs/formats.md says how much of it is read."""
