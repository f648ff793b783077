"""The outside world: sound, scripts and the terminal."""
