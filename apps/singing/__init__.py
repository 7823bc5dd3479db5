"""Sung exercises."""
