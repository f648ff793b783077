"""What the conversation asks to have saved. All of one reply is saved before any of it is announced."""

from dataclasses import dataclass, replace
from typing import Any

from voicehost.core.card import Card
from voicehost.core.outputs import Event, Exhibit, Sound
from voicehost.core.preferences import Preferences
from voicehost.core.table import Table

Fact = Any  # a frozen dataclass that a game names in its GameSpec


@dataclass(frozen=True)
class Opened:
    """A new game, with its own copy of the cards so that the deck's file may change."""

    table: Table
    cards: tuple[Card, ...]
    seed: int | None  # None: in order
    edition: int


@dataclass(frozen=True)
class Reseated:
    table: Table


@dataclass(frozen=True)
class Happened:
    fact: Fact
    over: bool  # the game stands finished after it
    name: str  # under which it is stored
    fleeting: bool = False  # it outlives a kill without waiting on the disk


@dataclass(frozen=True)
class Remembered:
    preferences: Preferences


@dataclass(frozen=True)
class SavedGame:
    opened: Opened  # with the table as it last stood
    facts: tuple[Fact, ...] = ()
    first: Table | None = None  # the table at the start, if it has changed

    @property
    def at_start(self) -> Opened:
        return replace(self.opened, table=self.first or self.opened.table)


Record = Opened | Reseated | Happened | Remembered
Output = Sound | Event | Exhibit | Record
