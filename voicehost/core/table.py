"""Who plays what, and how each player is called."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from voicehost.core.equipment import Channel
from voicehost.core.grammar import line
from voicehost.core.house import HouseRules
from voicehost.core.problem import Problem
from voicehost.core.text import normal
from voicehost.games.draw_the_line import rules as draw_the_line
from voicehost.games.draw_the_line.rules import Team
from voicehost.games.listen_up import rules as listen_up
from voicehost.language.words.numbers import spoken

LISTEN_UP, DRAW_THE_LINE = "listen-up", "draw-the-line"
LONGEST_NAME = 40


@dataclass(frozen=True)
class Player:
    name: str
    sounds_like: tuple[str, ...] = ()  # what the recogniser made of the name
    channel: Channel = Channel.WHISPER
    by_ear: bool = False
    rate: int | None = None  # of private speech, in words a minute
    brief: bool = False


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

    @cached_property
    def called(self) -> dict[str, str]:
        """Each way to call a player, and whom it means. A real name wins over another's sound-alike."""
        ways = {sound: player.name for player in self.players for sound in player.sounds_like}
        for seat, name in enumerate(self.names, 1):
            ways |= {normal(line("common.seat", number=said)): name for said in (seat, spoken(seat))}
        return ways | {normal(name): name for name in self.names if normal(name)}

    @cached_property
    def teams_called(self) -> dict[str, str]:
        ways = {
            normal(line("common.team_seat", number=said)): team.name
            for seat, team in enumerate(self.teams, 1)
            for said in (seat, spoken(seat))
        }
        return ways | {normal(team.name): team.name for team in self.teams if normal(team.name)}

    def player(self, name: str) -> Player:
        return self.players[self.names.index(name)]

    def with_player(self, name: str, /, **changes: Any) -> "Table":
        players = (replace(it, **changes) if it.name == name else it for it in self.players)
        return replace(self, players=tuple(players))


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


def check(table: Table, wake_word: str) -> None:
    """Raise a Problem unless this table can play its game."""
    check_names([*table.names, *(team.name for team in table.teams)], wake_word)
    count = len(table.players)
    if table.house.host_leads:
        if not 1 <= count <= listen_up.MOST_PLAYERS or table.teams:
            raise Problem("problems.led_players", most=listen_up.MOST_PLAYERS)
    elif table.game == LISTEN_UP:
        if table.teams:
            raise Problem("problems.players_not_teams")
        if count < listen_up.FEWEST_PLAYERS:
            raise Problem("problems.few_players", count=count)
        if count > listen_up.MOST_PLAYERS:
            raise Problem("problems.many_players", count=count)
    else:
        if not draw_the_line.FEWEST_TEAMS <= len(table.teams) <= draw_the_line.MOST_TEAMS:
            raise Problem("problems.team_count")
        for team in table.teams:
            if len(team.players) not in draw_the_line.TEAM_SIZES:
                raise Problem("problems.team_size", team=team.name, count=len(team.players))
