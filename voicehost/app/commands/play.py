"""`voicehost play`."""

import argparse
from dataclasses import replace

from voicehost.app.commands.hosting import (
    add_options,
    default_channel,
    host_a_game,
    house_rules,
    open_settings,
)
from voicehost.conversation.host import Host
from voicehost.core.grammar import line
from voicehost.core.house import HouseRules
from voicehost.core.preferences import Preferences
from voicehost.core.problem import Problem
from voicehost.core.records import Output
from voicehost.core.table import Player, Table, Team
from voicehost.games.catalogue import GAMES
from voicehost.games.draw_the_line.spec import DRAW_THE_LINE
from voicehost.games.listen_up.spec import LISTEN_UP
from voicehost.storage.journal import Journal
from voicehost.system.home import home
from voicehost.system.lock import only_copy


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("game", nargs="?", choices=GAMES.ids, help=line("play.option_game"))
    who = parser.add_mutually_exclusive_group()
    who.add_argument("--players", metavar="A,B,C", help=line("play.option_players"))
    who.add_argument("--teams", metavar="RED=A+B,BLUE=C+D", help=line("play.option_teams"))
    add_options(parser)


def _team(text: str) -> Team:
    name, equals, players = text.partition("=")
    if not equals:
        raise Problem("problems.team_form", team=text)
    return Team(name.strip(), tuple(player.strip() for player in players.split("+")))


def _table(options: argparse.Namespace, preferences: Preferences, rules: dict[str, str]) -> Table:
    teams = () if options.teams is None else tuple(map(_team, options.teams.split(",")))
    members = [name for team in teams for name in team.players]
    names = members or [name.strip() for name in options.players.split(",")]
    players = (replace(preferences.known(name) or Player(name), name=name) for name in names)
    game = options.game or (DRAW_THE_LINE if teams else LISTEN_UP).id
    table = Table(game, tuple(players), teams, HouseRules().changed({**preferences.house, **rules}))
    GAMES.check(table, preferences.wake_word)
    return table


@only_copy()
def run(options: argparse.Namespace) -> int:
    rules, settings = house_rules(options), open_settings(options)
    named = options.players is not None or options.teams is not None
    table = _table(options, settings.preferences, rules) if named else None

    def begin(host: Host) -> list[Output]:
        if table is None:
            return host.set_up(options.game)
        channel = default_channel(options, host.evening.world.equipment)
        return host.play(table.with_everyone(channel=channel))

    return host_a_game(options, settings, Journal(home(), GAMES), begin)
