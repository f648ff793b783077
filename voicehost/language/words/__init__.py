"""Things, guesses and numbers."""
