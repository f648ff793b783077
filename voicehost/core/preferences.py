"""What the host remembers from one evening to the next."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval

from voicehost.core.equipment import Channel
from voicehost.core.table import Player, Rate, Table

MOST_PLAYERS_KEPT = 100
MOST_RECENT_CARDS = 300


@dataclass(frozen=True)
class Preferences:
    volume: Annotated[float, Interval(gt=0, le=1)] = 0.8
    rate: Rate = 175
    brief: bool = False
    wake_word: str = "referee"
    house: Mapping[str, str] = field(default_factory=dict)  # as --rule takes them
    players: tuple[Player, ...] = ()  # the most recent last
    last_table: Table | None = None
    recent: tuple[str, ...] = ()  # answers that were revealed, the most recent last
    synonyms: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    bests: Mapping[str, int] = field(default_factory=dict)  # by "GAME/PLAYER", when the host leads

    def known(self, name: str) -> Player | None:
        return next((it for it in self.players if it.name.casefold() == name.casefold()), None)


@dataclass(frozen=True)
class Presets:
    """What the command line has settled, which set-up does not ask."""

    channel: Channel | None = None
    house: Mapping[str, str] = field(default_factory=dict)
