"""Where a game's input and time come from, and where its sound goes."""
