"""Tells whether a press was meant for things as they now stand."""

from collections.abc import Hashable


class Moments:
    """Each page is sent the count of changes, and a press brings back the count that its page was showing."""

    def __init__(self) -> None:
        self.now = 0
        self._changed_at: dict[Hashable, int] = {}
        self._values: dict[Hashable, object] = {}

    def mark(self, thing: Hashable) -> None:
        self.now += 1
        self._changed_at[thing] = self.now

    def follow(self, thing: Hashable, value: object) -> bool:
        """Whether it has changed."""
        changed = self._values.get(thing) != value
        if changed:
            self._values[thing] = value
            self.mark(thing)
        return changed

    def changed_since(self, seen: int | None, *things: Hashable) -> bool:
        return seen is not None and any(self._changed_at.get(thing, 0) > seen for thing in things)
