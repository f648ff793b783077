"""The games' rules: frozen data and pure functions, with no I/O, clock or English."""
