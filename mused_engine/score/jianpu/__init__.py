"""Jianpu as text. docs/jianpu.md describes the format."""
