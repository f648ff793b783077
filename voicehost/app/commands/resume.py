"""`voicehost resume`."""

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
from voicehost.conversation.secrets import available
from voicehost.core.problem import Problem
from voicehost.core.records import Output
from voicehost.games.catalogue import GAMES
from voicehost.storage.journal import Journal
from voicehost.system.home import home
from voicehost.system.lock import only_copy

configure = add_options


@only_copy()
def run(options: argparse.Namespace) -> int:
    rules, journal = house_rules(options), Journal(home(), GAMES)
    saved = journal.reopen()
    if saved is None:
        raise Problem("problems.nothing_to_resume")
    table = saved.opened.table
    house = table.house.changed(rules)
    if house.host_leads != table.house.host_leads:
        raise Problem("problems.host_leads_fixed")

    def begin(host: Host) -> list[Output]:
        equipment = host.evening.world.equipment
        channel = default_channel(options, equipment)
        players = (
            replace(player, channel=channel)
            if options.secrets or player.channel not in available(equipment)
            else player
            for player in table.players
        )
        return host.resume(saved, replace(table, house=house, players=tuple(players)))

    return host_a_game(options, open_settings(options), journal, begin, resumed=True)
