"""Booklets, cards, pads and tactile sheets."""
