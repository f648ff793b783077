"""The page that phones open, and the server behind it."""
