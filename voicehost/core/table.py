"""Who plays what."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from annotated_types import Interval, Predicate

from voicehost.core.equipment import Channel
from voicehost.core.house import HouseRules
from voicehost.core.problem import Problem
from voicehost.core.text import normal

LONGEST_NAME = 40
SLOWEST, FASTEST = 120, 450  # words a minute

Rate = Annotated[int, Interval(ge=SLOWEST, le=FASTEST)]


@dataclass(frozen=True)
class Player:
    name: str
    sounds_like: tuple[Annotated[str, Predicate(str.strip)], ...] = ()  # as the recogniser hears the name
    channel: Channel = Channel.WHISPER
    by_ear: bool = False
    rate: Rate | None = None  # of private speech
    brief: bool = False


@dataclass(frozen=True)
class Team:
    name: str
    players: tuple[str, ...]


@dataclass(frozen=True)
class Table:
    game: str = ""
    players: tuple[Player, ...] = ()
    teams: tuple[Team, ...] = ()
    house: HouseRules = HouseRules()  # noqa: RUF009 (frozen)
    earpiece: str | None = None

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def player(self, name: str) -> Player:
        return self.players[self.names.index(name)]

    def with_player(self, name: str, /, **changes: Any) -> "Table":
        players = (replace(it, **changes) if it.name == name else it for it in self.players)
        return replace(self, players=tuple(players))

    def with_everyone(self, **changes: Any) -> "Table":
        return replace(self, players=tuple(replace(it, **changes) for it in self.players))

    def with_rules(self, **changes: Any) -> "Table":
        return replace(self, house=replace(self.house, **changes))


def check_names(names: Sequence[str], wake_word: str) -> None:
    taken = set()
    for name in names:
        if not name.strip():
            raise Problem("problems.name_empty")
        if len(name) > LONGEST_NAME:
            raise Problem("problems.name_long", most=LONGEST_NAME)
        if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in name):
            raise Problem("problems.name_control")
        key = normal(name) or name
        if wake_word in key.split():
            raise Problem("problems.name_wake", name=name)
        if key in taken:
            raise Problem("problems.name_twice", name=name)
        taken.add(key)
