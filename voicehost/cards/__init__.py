"""Decks, pictures and pads."""
