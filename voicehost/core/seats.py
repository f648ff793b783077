"""Facts about who plays and for how long, which any game may have."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, is_dataclass, replace
from itertools import takewhile
from typing import Any, Protocol, TypeVar


class _Ruling(Protocol):
    @property
    def continued(self) -> bool: ...


T = TypeVar("T")
R = TypeVar("R", bound=_Ruling)


@dataclass(frozen=True)
class Joined:
    player: str


@dataclass(frozen=True)
class Left:
    player: str


@dataclass(frozen=True)
class Renamed:
    old: str  # a player or a team
    new: str


@dataclass(frozen=True)
class LastRound:
    """The game ends with the round that is being played."""


@dataclass(frozen=True)
class Ended:
    """The game ends now, and whoever is ahead wins."""


@dataclass(frozen=True)
class Continued:
    """The next ruling comes of the same request as the last, so undo and redo take them together."""


# The names under which they are stored. They never change.
FACTS = {
    "Joined": Joined,
    "Left": Left,
    "Renamed": Renamed,
    "LastRound": LastRound,
    "Ended": Ended,
    "Continued": Continued,
}


def as_one(facts: Iterable[T]) -> list[T | Continued]:
    """The facts of a single request."""
    return [it for fact in facts for it in (Continued(), fact)][1:]


def last_request(rulings: Sequence[R]) -> list[R]:
    """The rulings that undo takes back, the newest first."""
    return [rulings[-1], *takewhile(lambda it: it.continued, reversed(rulings[:-1]))]


def next_request(undone: Sequence[T]) -> list[T]:
    """The facts that redo brings back, in order."""
    facts = [undone[-1]]
    while isinstance(next(reversed(undone[: -len(facts)]), None), Continued):
        facts += (undone[-len(facts) - 1], undone[-len(facts) - 2])
    return facts


def renamed(value: T, old: str, new: str) -> T:
    """A state with one name changed throughout. What a player `said` is no name."""

    def changed(it: Any) -> Any:
        if is_dataclass(it) and not isinstance(it, type):
            names = (field.name for field in fields(it) if field.name != "said")
            return replace(it, **{name: changed(getattr(it, name)) for name in names})
        if isinstance(it, Mapping):
            return {changed(key): changed(item) for key, item in it.items()}
        if isinstance(it, tuple):
            return tuple(map(changed, it))
        return new if type(it) is str and it == old else it

    result: T = changed(value)
    return result


def after_redo(undone: tuple[T, ...], fact: object) -> tuple[T, ...]:
    """What can still be redone once a fact has happened: nothing, unless it was the next of them."""
    return undone[:-1] if undone and undone[-1] == fact else ()
