"""Who plays what."""

from dataclasses import dataclass, replace
from typing import Annotated, Any

from annotated_types import Interval, Predicate

from voicehost.core.equipment import Channel
from voicehost.core.house import HouseRules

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
    easy: bool = False  # gets only easy cards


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
