"""Every reader under damaged files."""
