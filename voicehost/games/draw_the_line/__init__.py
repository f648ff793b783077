"""Draw the Line."""
