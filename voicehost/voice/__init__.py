"""Sentences and cues to samples."""
