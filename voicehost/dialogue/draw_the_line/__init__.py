"""Hosting Draw the Line."""
