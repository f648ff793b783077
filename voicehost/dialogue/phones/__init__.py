"""Phones, free of I/O: who sits where, what each may see, and what their moves do."""
