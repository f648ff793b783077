"""One module for each `voicehost` subcommand."""
