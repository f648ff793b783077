"""Either game with the host as leader or Sketcher."""
