"""The Django apps. Each imports only those below it: see the layers in pyproject.toml."""
