"""The games. Each folder is one; none imports another."""
