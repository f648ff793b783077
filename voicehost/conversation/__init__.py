"""The conversation with the table. It knows no game by name, and has no I/O."""
