"""The loop that every kind of exercise plugs into: assignment, take, assessment, mark."""
