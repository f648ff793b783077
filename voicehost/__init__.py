"""An offline, voice-driven host for Listen Up! and Draw the Line."""
