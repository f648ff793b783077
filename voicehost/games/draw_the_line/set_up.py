"""What set-up asks for Draw the Line: teams, pads and the side of the cards."""

from dataclasses import replace

from voicehost.conversation.flows import Draft, Flow, say, yes_no
from voicehost.conversation.lobby import choose
from voicehost.conversation.naming import ask_name
from voicehost.conversation.structure import Activity
from voicehost.core.names import check_names
from voicehost.core.outputs import Say
from voicehost.core.problem import Problem
from voicehost.core.table import Team
from voicehost.games.draw_the_line.dictation import dictate
from voicehost.language.understanding.names import players_called


def make_teams(lobby: Activity) -> Flow:
    """Neighbours in the list are teammates, and an odd player joins the last team (D1)."""
    names, taken = lobby.table.names, players_called(lobby.language, lobby.table)
    count = len(names) // 2
    members = [tuple(names[2 * it : 2 * it + 2 if it < count - 1 else None]) for it in range(count)]
    colours = [it for it in lobby.language.toml("say/setup")["colours"] if it.casefold() not in taken]
    teams = [Team(colour, players) for colour, players in zip(colours, members, strict=False)]
    for team in teams:
        yield say("setup.team", team=team.name, names=team.players)
    if len(teams) < count or not (yield from yes_no(say("setup.keep_colours"))):
        teams = []
        while len(teams) < count:
            players = members[len(teams)]
            named = yield from ask_name(lobby.evening, say("setup.team_name", names=players))
            assert named
            try:
                check_names(
                    [*names, *(it.name for it in teams), named.name], lobby.evening.preferences.wake_word
                )
            except Problem as problem:
                yield Say(str(problem))
                continue
            teams.append(Team(named.name, players))
            yield say("setup.team", team=named.name, names=players)
    yield Draft(replace(lobby.table, teams=tuple(teams)))


def pads_and_sides(lobby: Activity) -> Flow:
    world = lobby.evening.world
    if not (yield from yes_no(say("setup.have_pads"))) and (yield from yes_no(say("setup.dictate"))):
        yield from dictate()
    if "side" not in world.presets.house:
        side = (yield from choose(lobby, "choose-side", say("setup.which_side"))).slots["side"]
        yield Draft(lobby.table.with_rules(side=side))
    if "advanced" not in world.presets.house:
        advanced = yield from yes_no(say("setup.advanced"))
        yield Draft(lobby.table.with_rules(advanced=advanced))
    if "take-turns" not in world.presets.house and 0 < world.equipment.microphones < len(lobby.table.teams):
        take_turns = yield from yes_no(say("setup.take_turns"))
        yield Draft(lobby.table.with_rules(take_turns=take_turns))
