"""Everything that changes a class."""
