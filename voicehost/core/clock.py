"""What the rules know of time: only what they are told is left."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Clocked:
    left: float | None  # seconds; None when no timer runs


@dataclass(frozen=True)
class Began:
    left: float | None


@dataclass(frozen=True)
class NotYet:
    """The move that opened this phase is taken back."""
