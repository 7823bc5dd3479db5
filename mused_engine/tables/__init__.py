"""Spreadsheets and delimited text, read as rows of text and written so that text stays text."""
