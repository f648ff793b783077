"""The conversation with the table, free of I/O."""
