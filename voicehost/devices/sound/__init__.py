"""A room that hears and speaks."""
