"""The routes for classes and their students."""
