"""ABC notation, version 2.1. docs/jianpu.md says how much of it is read."""
