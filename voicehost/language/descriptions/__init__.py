"""What the referee notices in a description."""
