"""What the rules know of time: only what they are told is left."""

from dataclasses import dataclass

from voicehost.core.limits import Seconds


@dataclass(frozen=True)
class Clocked:
    left: Seconds | None  # None when no timer runs


@dataclass(frozen=True)
class Began:
    left: Seconds | None


@dataclass(frozen=True)
class NotYet:
    """The move that opened this phase is taken back."""
