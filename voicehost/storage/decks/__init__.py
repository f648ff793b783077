"""Deck files, in whatever form people bring them."""
