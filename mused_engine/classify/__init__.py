"""Telling sounds apart: vocabularies that a school trains, emotion, and speech from music."""
