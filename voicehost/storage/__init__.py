"""What is kept on disk: saved games, settings and decks."""
