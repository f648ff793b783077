"""Keeps the host from hearing itself."""
