"""Pictures and paths, in words."""
