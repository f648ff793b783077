"""Samples to utterances."""
